package rules

import (
	"slices"
	"strings"
	"unicode"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

var danglingName = &Rule{
	Name: "dangling-name", Severity: Warning,
	Summary: "A name points at nothing in its own resource, or nearly matches one that the program makes.",
	Details: "The first is a probe or a hook that names a port which its container lacks. The second is a Service, Secret, ConfigMap, " +
		"claim, ServiceAccount or role whose name is one slip away from that of an object in the same program.\n\n" +
		"Any other name may be made elsewhere, and gets no finding. Nor does one that a custom resource or a chart is given, " +
		"or any if the program makes an object of that kind whose name cannot be known.",
	Wrong: "new k8s.core.v1.Secret(\"login\", { metadata: { name: \"registry\" } });\n" +
		`new k8s.core.v1.Pod("app", { spec: { containers, imagePullSecrets: [{ name: "regstry" }] } });`,
	Right: "new k8s.core.v1.Secret(\"login\", { metadata: { name: \"registry\" } });\n" +
		`new k8s.core.v1.Pod("app", { spec: { containers, imagePullSecrets: [{ name: "registry" }] } });`,
	check: func(p *pass) {
		p.reportProblems(validation.Dangling)
		for _, use := range p.validated.Uses {
			if written, known := use.Part.Value.Text(); known && use.Role.IsKind() && !use.Part.IsReplaced() {
				p.checkName(use.Part, string(use.Role), written)
			}
		}
	},
}

func (p *pass) checkName(part *resource.Part, kind, written string) {
	name := resource.Name{Kind: kind, Text: written}
	p.PointsAt(part.Resource, name)
	if part.Resource == nil || !mayDangle(p.Program, name) {
		return
	}
	p.noted[part.Resource] = true
	var near []string
	namespace := namespaceMeant(part)
	for _, object := range p.Made()[kind].Objects {
		isElsewhere := namespace != "" && object.Namespace != "" && object.Namespace != namespace
		if !isElsewhere && isSlipOf(written, object.Name) && !slices.Contains(near, object.Name) {
			near = append(near, object.Name)
		}
	}
	// A name among several that resemble it is more likely one more of the family.
	if len(near) != 1 || isIssued(part) || p.MentionsToOperator(written) || p.OtherFilesMention(written) {
		return
	}
	finding := p.report(partPlace(part, part.Value.At()), "the program makes no %s named %q, so %s may point at nothing%s",
		kind, text.Shorten(written), part.Label(), didYouMean(near))
	p.offerValue(finding, part.Slot(), near[0], p.changing(part.Parent, part.Key))
}

// isIssued reports whether a part names a Secret that an Ingress has cert-manager make.
func isIssued(part *resource.Part) bool {
	annotations := part.Resource.Body.Get("metadata").Value.Fields().Get("annotations").Value
	asksForCertificate := annotations.Fields().Get("cert-manager.io/issuer", "cert-manager.io/cluster-issuer", "kubernetes.io/tls-acme").Exists()
	return part.Key == "secretName" && part.Parent.Key == "tls" && asksForCertificate
}

// mayDangle reports whether a name is a slip of one that the program makes.
func mayDangle(program *resource.Program, name resource.Name) bool {
	made := program.Made()[name.Kind]
	if made == nil || made.More || made.Has(name.Text) || isInEveryCluster(name) {
		return false
	}
	return slices.ContainsFunc(made.Objects, func(object resource.Object) bool { return isSlipOf(name.Text, object.Name) })
}

var namesInEveryCluster = map[string][]string{
	"ClusterRole": {"cluster-admin", "admin", "edit", "view"}, "Role": {"extension-apiserver-authentication-reader"},
	"ServiceAccount": {"default"}, "ConfigMap": {"kube-root-ca.crt"}, "Service": {"kubernetes"},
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

// isSlipOf allows one edit, but not in a number or in a short word, where it makes another name: db-1 and db-2, app and api.
func isSlipOf(written, name string) bool {
	const shortestWord = 5
	if !differsInOnePlace(written, name) {
		return false
	}
	isSeparator := func(r rune) bool { return r == '-' || r == '.' || r == '_' }
	words, known := strings.FieldsFunc(written, isSeparator), strings.FieldsFunc(name, isSeparator)
	if len(words) != len(known) || slices.Equal(words, known) {
		isRegrouped := strings.Join(words, "") == strings.Join(known, "")
		return isRegrouped && !strings.ContainsFunc(name, unicode.IsDigit)
	}
	for i, word := range words {
		if word == known[i] {
			continue
		}
		distance, near := spelling.Distance(word, known[i], spelling.Loose)
		isLongEnough := max(len(word), len(known[i])) >= shortestWord || spelling.IsSwap(word, known[i])
		return near && distance <= 1 && isLongEnough && !differsInSuffix(word, known[i]) && !hasPrefixLetter(word, known[i])
	}
	return false
}

// differsInOnePlace reports whether two names agree in all but two neighbouring characters that are no digits.
func differsInOnePlace(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 2 && len(b) <= 2 && !strings.ContainsFunc(a, unicode.IsDigit) && !strings.ContainsFunc(b, unicode.IsDigit)
}

// differsInSuffix tells the members of a series, such as sharda and shardb.
func differsInSuffix(a, b string) bool {
	return len(a) == len(b) && a[:len(a)-1] == b[:len(b)-1]
}

// hasPrefixLetter tells a word such as oauth from auth.
func hasPrefixLetter(word, known string) bool { return word[1:] == known && word[0] != known[0] }
