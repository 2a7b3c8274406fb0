package rules

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

var danglingName = &Rule{
	Name: "dangling-name", Severity: Warning,
	Summary: "A name points at nothing in its own resource, or nearly matches one that the program makes.",
	Details: "The first is a probe or a hook that names a port which its container lacks, or a `$(NAME)` that is a slip of one of its variables, or that `env` uses before it sets it. The second is one slip away from something " +
		"in the same program, or for an object in a file that it loads: the name of a Service, Secret, ConfigMap, Namespace, claim, ServiceAccount, role, class or autoscaler's target, also where it is written out in a Gateway route's `backendRefs` or in KEDA's `scaleTargetRef`; the issuer of a Certificate, or in the annotation `cert-manager.io/cluster-issuer`; an ExternalSecret's store; " +
		"a key of the ConfigMap or Secret that is named beside it; a port of the Service that an Ingress names, or of the pods that a Service selects; " +
		"or the label of a pod, in the selector of a Service, a disruption budget or a network policy. " +
		"The same holds for a Role, an Issuer or a SecretStore that the program makes only as a ClusterRole, a ClusterIssuer or a ClusterSecretStore, and the reverse. " +
		"An Ingress also gets the warning for any other port that the program's Service in its namespace neither has nor leads to, " +
		"and any other missing key gets a hint. " +
		"A resource's name in Pulumi, where it has no `metadata.name`, gets a hint, since Pulumi adds a suffix to that. " +
		"Its `id` in the place of its name gets the warning, where that holds a namespace too.\n\n" +
		"Any other name may be made elsewhere, and gets no finding. Nor does one that a custom resource or a chart is given otherwise, " +
		"or any if the program makes an object of that kind whose name is computed and may be that one.",
	Wrong: "new k8s.core.v1.Secret(\"login\", { metadata: { name: \"registry\" } });\n" +
		`new k8s.core.v1.Pod("app", { spec: { containers, imagePullSecrets: [{ name: "regstry" }] } });`,
	Right: "new k8s.core.v1.Secret(\"login\", { metadata: { name: \"registry\" } });\n" +
		`new k8s.core.v1.Pod("app", { spec: { containers, imagePullSecrets: [{ name: "registry" }] } });`,
	check: func(p *pass) {
		p.reportProblems(validation.Dangling)
		for _, use := range p.validated.Uses {
			if use.Role.IsKind() {
				p.checkTwins(use.Part, string(use.Role))
				p.checkName(use.Part, string(use.Role))
				p.checkID(use.Part)
			} else if use.Role == validation.PodLabel {
				p.checkLabel(use.Part)
			}
		}
		for _, member := range p.validated.Members {
			p.checkMember(member)
		}
		for reference := range resource.Of[*resource.Reference](p.Program) {
			kind, names := reference.NamedTarget()
			for _, name := range names {
				if !reference.Kind.Conditional {
					p.checkTwins(name, kind)
				}
				p.checkName(name, kind)
			}
		}
	},
}

func (p *pass) checkName(part *resource.Part, kind string) {
	name := resource.ObjectName{Kind: kind, Text: part.Value.Written()}
	if isUsual(name) || !p.mayPointAtNothing(part, name) || isIssued(part) || p.mayBeMadeElsewhere("name", name.Text) {
		return
	}
	made := p.Made(kind)
	if near := nearObject(part, made); near != "" {
		p.reportDangling(part, near, fmt.Sprintf("the program makes no %s named %q, so %s may point at nothing", kind, text.Shorten(name.Text), part.Label()))
		return
	}
	if slices.ContainsFunc(made.Unnamed(name.Text), part.MayMeanObject) && !p.namesObjectsOtherwise() && !p.MayInstall(name.Text) {
		p.reportUpTo(partPlace(part, part.Value.At()), Hint, "Pulumi adds a random suffix to the name of the program's %s %q, so %s may point at nothing; "+
			"use that resource's metadata.name, or give it one", kind, text.Shorten(name.Text), part.Label())
	}
}

func (p *pass) checkLabel(part *resource.Part) {
	name := resource.PodLabel{Key: part.Key, Text: part.Value.Written()}
	if !p.mayPointAtNothing(part, name) || p.mayBeMadeElsewhere(part.Key, name.Text) {
		return
	}
	if near := nearObject(part, p.PodLabels()[part.Key]); near != "" && p.Holders().WouldSelect(part.Parent.Fields, part.Key, near) {
		label := text.Shorten(part.Key + "=" + name.Text)
		p.reportDangling(part, near, fmt.Sprintf("the program makes no pod with the label %q, so %s may select nothing", label, part.Parent.Label()))
	}
}

func (p *pass) reportDangling(part *resource.Part, near, problem string) {
	finding := p.report(partPlace(part, part.Value.At()), "%s%s", problem, didYouMean([]string{near}))
	p.offerValue(finding, part.Slot(), near, p.changing(part.Parent, part.Key))
}

// mayPointAtNothing is mayDangle for a part, which also notes that the verdict on its body hangs on the name.
func (p *pass) mayPointAtNothing(part *resource.Part, name resource.Name) bool {
	if _, known := part.Value.Text(); !known || part.IsReplaced() {
		return false
	}
	p.PointsAt(part.Resource, name)
	if part.Resource == nil || !mayDangle(p.Program, name) {
		return false
	}
	p.noted[part.Resource] = true
	return true
}

func (p *pass) mayBeMadeElsewhere(key, written string) bool {
	return p.MentionsToOperator(written) || p.OtherFilesMention(key, written)
}

// nearObject is the one name that a part is a slip of, or empty. A name among several that resemble it is more likely one more of the family.
func nearObject(part *resource.Part, made *resource.Made) string {
	var near []string
	for _, object := range made.Objects {
		if spelling.IsNameSlip(part.Value.Written(), object.Name) && part.MayMean(object.Namespace) && !slices.Contains(near, object.Name) {
			near = append(near, object.Name)
		}
	}
	if len(near) != 1 {
		return ""
	}
	return near[0]
}

// isIssued reports whether a part names a Secret that an Ingress has cert-manager make.
func isIssued(part *resource.Part) bool {
	annotations := part.Resource.Body.At("metadata", "annotations")
	asksForCertificate := annotations.Fields().Get("cert-manager.io/issuer", "cert-manager.io/cluster-issuer", "kubernetes.io/tls-acme").Exists()
	return part.Key == "secretName" && part.Parent.Key == "tls" && asksForCertificate
}

// mayDangle reports whether a name is a slip of one that the program makes, is that of a twin, or lacks the suffix that Pulumi adds.
func mayDangle(program *resource.Program, name resource.Name) bool {
	written, made := name.Among(program)
	if made == nil || made.MayHave(written) {
		return false
	}
	if object, isOfObject := name.(resource.ObjectName); isOfObject && twinsOf(program, object) != nil {
		return true
	}
	isSlip := func(object resource.Object) bool { return spelling.IsNameSlip(written, object.Name) }
	return made.Unnamed(written) != nil || slices.ContainsFunc(made.Objects, isSlip)
}

// usualNames are those that Kubernetes, a cloud or a common chart puts into clusters.
var usualNames = map[string][]string{
	"ClusterRole": {"cluster-admin", "admin", "edit", "view"}, "Role": {"extension-apiserver-authentication-reader"},
	"ServiceAccount": {"default"}, "ConfigMap": {"kube-root-ca.crt"}, "Service": {"kubernetes"},
	"Namespace":    {"default", "kube-system", "kube-public", "kube-node-lease"},
	"IngressClass": {"alb", "gce", "nginx", "traefik"},
	"StorageClass": {
		"azurefile", "azurefile-csi", "default", "gp2", "hostpath", "local-path", "longhorn", "managed", "managed-csi", "managed-premium",
		"premium-rwo", "standard", "standard-rwo",
	},
}

func isUsual(name resource.ObjectName) bool {
	return slices.Contains(usualNames[name.Kind], name.Text) || strings.HasPrefix(name.Text, "system:")
}

// Unsettles reports whether a change elsewhere may have given a finding to a body that was passed over.
func Unsettles(program *resource.Program) bool {
	for name := range program.SettledNames {
		if mayDangle(program, name) {
			return true
		}
	}
	return false
}
