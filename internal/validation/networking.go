package validation

import (
	"strings"

	"pulumi-k8s-ls/internal/eval"
)

// This file holds the checks that span the fields of an Ingress or a NetworkPolicy.

func classIsNamedOnce(c *checker, ingress value, _ []string) {
	const mayAgreeSince = 27
	annotation, class := ingress.get("metadata", "annotations", "kubernetes.io/ingress.class"), ingress.get("spec", "ingressClassName")
	if annotation.only == nil || class.only == nil {
		return
	}
	old, isKnown := annotation.text()
	if name, known := class.text(); isKnown && known && (old != name || c.release < mayAgreeSince) {
		c.conflict(annotation.only, "remove the annotation", "the annotation kubernetes.io/ingress.class is %s beside the ingressClassName %s",
			shown(annotation.only), shown(class.only))
	}
}

// wildcardIsLenient follows the beta versions, which do not look at the paths of a wildcard host.
func wildcardIsLenient(c *checker, rule value, _ []string) {
	if host, known := rule.get("host").text(); !known || strings.Contains(host, "*") {
		lenient(Ignored)(c, rule.get("http"), nil)
	}
}

func portRange(c *checker, at value, _ []string) {
	first, last := at.get("port"), at.get("endPort")
	switch {
	case last.only == nil:
	case first.isAbsent(), first.only != nil && first.only.Value.Kind() == eval.Text:
		c.conflict(last.only, "give port a number, or remove endPort", "%s needs a port number to start from", last.only.Label())
	default:
		notAbove(c, at, []string{"port", "endPort"})
	}
}

func exceptionsAreInside(c *checker, block value, _ []string) {
	cidr, _ := block.get("cidr").text()
	outer := networkOf(cidr)
	if outer == nil {
		return
	}
	outerLength, _ := outer.Mask.Size()
	for exception := range block.get("except").leaves {
		written, _ := textOf(exception)
		inner := networkOf(written)
		if inner == nil || !isSeen(exception) {
			continue
		}
		const strictSince = 18
		length, _ := inner.Mask.Size()
		if !outer.Contains(inner.IP) || length <= outerLength && c.release >= strictSince {
			c.conflict(exception, "use a smaller range within it", "%s is %s, which is not inside %s", exception.Label(), shown(exception), cidr)
		}
	}
}

func firstAddressIsMain(c *checker, service value, _ []string) {
	main, all := service.get("clusterIP"), service.get("clusterIPs")
	wanted, _ := main.text()
	if wanted == "" || all.only == nil || !all.isListed() || len(all.only.Inner()) == 0 {
		return
	}
	first := &all.only.Inner()[0]
	if written, known := textOf(first); known && isSeen(first) && !first.Value.Conditional() && written != wanted {
		c.conflict(first, "make them equal", "%s starts with %s, but clusterIP is %s", all.only.Label(), shown(first), shown(main.only))
	}
}
