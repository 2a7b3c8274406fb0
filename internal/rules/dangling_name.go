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
	Details: "The first is a probe or a hook that names a port which its container lacks. The second is one slip away from something " +
		"in the same program: the name of a Service, Secret, ConfigMap, Namespace, claim, ServiceAccount, role, class or autoscaler's target; " +
		"a key of the ConfigMap or Secret that is named beside it; a port of the Service that an Ingress names, or of the pods that a Service selects; " +
		"or the label of a pod, in the selector of a Service, a disruption budget or a network policy. " +
		"So is a resource's name in Pulumi where it has no `metadata.name`, since Pulumi adds a suffix to that.\n\n" +
		"Any other name may be made elsewhere, and gets no finding. Nor does one that a custom resource or a chart is given, " +
		"or any if the program makes an object of that kind whose name cannot be known.",
	Wrong: "new k8s.core.v1.Secret(\"login\", { metadata: { name: \"registry\" } });\n" +
		`new k8s.core.v1.Pod("app", { spec: { containers, imagePullSecrets: [{ name: "regstry" }] } });`,
	Right: "new k8s.core.v1.Secret(\"login\", { metadata: { name: \"registry\" } });\n" +
		`new k8s.core.v1.Pod("app", { spec: { containers, imagePullSecrets: [{ name: "registry" }] } });`,
	check: func(p *pass) {
		p.reportProblems(validation.Dangling)
		for _, use := range p.validated.Uses {
			if use.Role.IsKind() {
				p.checkName(use.Part, string(use.Role))
			} else if use.Role == validation.PodLabel {
				p.checkLabel(use.Part)
			}
		}
		for _, member := range p.validated.Members {
			p.checkMember(member)
		}
	},
}

func (p *pass) checkName(part *resource.Part, kind string) {
	written, near := p.resembled(part, kind, nil)
	isAutomatic := written != "" && p.Made()[kind].HasAutomatic(written) && !p.namesObjectsOtherwise()
	if near == "" && !isAutomatic {
		return
	}
	if isIssued(part) || p.MentionsToOperator(written) || p.OtherFilesMention("name", written) {
		return
	}
	if isAutomatic {
		p.report(partPlace(part, part.Value.At()), "Pulumi adds a random suffix to the name of the program's %s %q, so %s may point at nothing; "+
			"use that resource's metadata.name, or give it one", kind, text.Shorten(written), part.Label())
		return
	}
	p.reportDangling(part, near, fmt.Sprintf("the program makes no %s named %q, so %s may point at nothing", kind, text.Shorten(written), part.Label()))
}

func (p *pass) checkLabel(part *resource.Part) {
	written, near := p.resembled(part, resource.PodLabel(part.Key), nil)
	if near == "" || p.MentionsToOperator(written) || p.OtherFilesMention(part.Key, written) {
		return
	}
	label := text.Shorten(part.Key + "=" + written)
	p.reportDangling(part, near, fmt.Sprintf("the program makes no pod with the label %q, so %s may select nothing", label, part.Parent.Label()))
}

func (p *pass) checkMember(member validation.Member) {
	part := member.Part
	written, near := p.resembled(part, resource.MembersOf(member.Kind), member.Holder)
	if near == "" {
		return
	}
	lack := "the " + member.Kind + " that the program makes has no key"
	switch member.Kind {
	case "Pod":
		lack = "the pods that it selects have no port named"
	case "Service":
		lack = "the Service that the program makes has no port named"
	}
	p.reportDangling(part, near, fmt.Sprintf("%s points at nothing, since %s %q", part.Label(), lack, text.Shorten(written)))
}

func (p *pass) reportDangling(part *resource.Part, near, problem string) {
	finding := p.report(partPlace(part, part.Value.At()), "%s%s", problem, didYouMean([]string{near}))
	p.offerValue(finding, part.Slot(), near, p.changing(part.Parent, part.Key))
}

// resembled finds what a part is a slip of, among the things of one sort that the program makes. Near is empty if there is none.
// For a key or a port, holder is what names or selects the object that should have it.
func (p *pass) resembled(part *resource.Part, sort string, holder *resource.Part) (written, near string) {
	written, known := part.Value.Text()
	if !known || part.IsReplaced() {
		return "", ""
	}
	name := resource.Name{Kind: sort, Text: written}
	p.PointsAt(part.Resource, name)
	if part.Resource == nil || !mayDangle(p.Program, name) {
		return "", ""
	}
	p.noted[part.Resource] = true
	namespace := namespaceMeant(part)
	for _, object := range p.Made()[sort].Objects {
		isElsewhere := namespace != "" && object.Namespace != "" && object.Namespace != namespace
		isOfAnother := holder != nil && !object.Holder.IsMeantBy(holder.Value)
		if isElsewhere || isOfAnother || object.Name == near || !resembles(written, object) {
			continue
		}
		if near != "" { // a name among several that resemble it is more likely one more of the family
			return "", ""
		}
		near = object.Name
	}
	return written, near
}

// resembles asks less of a key or a port, since all those of its holder are seen.
func resembles(written string, object resource.Object) bool {
	if object.Holder != nil {
		return spelling.IsSlip(strings.ToLower(written), strings.ToLower(object.Name)) || spelling.SameLetters(written, object.Name) ||
			spelling.SameLetters(object.Name, written)
	}
	return spelling.IsNameSlip(written, object.Name)
}

// isIssued reports whether a part names a Secret that an Ingress has cert-manager make.
func isIssued(part *resource.Part) bool {
	annotations := part.Resource.Body.Get("metadata").Value.Fields().Get("annotations").Value
	asksForCertificate := annotations.Fields().Get("cert-manager.io/issuer", "cert-manager.io/cluster-issuer", "kubernetes.io/tls-acme").Exists()
	return part.Key == "secretName" && part.Parent.Key == "tls" && asksForCertificate
}

// mayDangle reports whether a name is a slip of one that the program makes, or lacks the suffix that Pulumi adds.
func mayDangle(program *resource.Program, name resource.Name) bool {
	made := program.Made()[name.Kind]
	if made == nil || made.More || made.Has(name.Text) || isInEveryCluster(name) {
		return false
	}
	return made.HasAutomatic(name.Text) || slices.ContainsFunc(made.Objects, func(object resource.Object) bool { return resembles(name.Text, object) })
}

var namesInEveryCluster = map[string][]string{
	"ClusterRole": {"cluster-admin", "admin", "edit", "view"}, "Role": {"extension-apiserver-authentication-reader"},
	"ServiceAccount": {"default"}, "ConfigMap": {"kube-root-ca.crt"}, "Service": {"kubernetes"},
	"Namespace": {"default", "kube-system", "kube-public", "kube-node-lease"},
}

func isInEveryCluster(name resource.Name) bool {
	return slices.Contains(namesInEveryCluster[name.Kind], name.Text) || strings.HasPrefix(name.Text, "system:")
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

// namespaceMeant is the one that a reference states, or else its resource's. It is empty if that is not known.
func namespaceMeant(part *resource.Part) string {
	owner := part.Parent.Fields
	if !owner.Get("namespace").Exists() {
		owner = part.Resource.Body.Get("metadata").Value.Fields()
	}
	namespace, _ := owner.Get("namespace").Value.Only().Text()
	return namespace
}
