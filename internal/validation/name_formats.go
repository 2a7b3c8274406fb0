package validation

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	k8s "k8s.io/apimachinery/pkg/util/validation"
)

// nameFormat is a format for which the nameFillers are enough, so that a string is judged by it where it is known in part.
type nameFormat format

var nameFormats = map[string]nameFormat{
	"dns-label":        {isDNSLabel, labelAdvice, asName},
	"dns-subdomain":    {isDNSSubdomain, subdomainAdvice, asName},
	"dns-1035-label":   {passing(k8s.IsDNS1035Label), "use at most 63 lower-case letters, digits and hyphens, with a letter first and no hyphen last", asName},
	"name-prefix":      {isNamePrefix, subdomainAdvice, asName},
	"path-segment":     {passing(content.IsPathSegmentName), "use a name without '/' and '%'", nil},
	"label-value":      {passing(content.IsLabelValue), "use at most 63 letters, digits, '-', '_' and '.', with a letter or digit at either end", strings.TrimSpace},
	"config-key":       {passing(k8s.IsConfigMapKey), "use only letters, digits, '-', '_' and '.', with no '..' first", strings.TrimSpace},
	"port-name":        {passing(k8s.IsValidPortName), "use at most 15 lower-case letters, digits and single hyphens, with at least one letter", asName},
	"header-name":      {passing(k8s.IsHTTPHeaderName), "use only letters, digits and hyphens", nil},
	"env-name":         {passing(k8s.IsEnvVarName), "use letters, digits, '_', '-' and '.', with no digit first", strings.TrimSpace},
	"relaxed-env-name": {passing(k8s.IsRelaxedEnvVarName), "use printable ASCII characters other than '='", nil},
	"ingress-host":     {isIngressHost, hostAdvice + ", and not an address", asHost},
	"tls-host":         {isHost, hostAdvice, asHost},
	"external-name":    {isRootedDomain, "use a host name in lower case, with no scheme, port or path", strings.ToLower},
}

func (n nameFormat) check(c *checker, at value, _ []string) {
	f := format(n)
	for part := range at.scalars {
		if written, isWrong := f.refuses(part); isWrong {
			c.rejectAt(part, part.Value.Culprit(part.Entry, f.accepts, nameFillers), f.advice).Cures = f.cures(written)
		} else if fault, isWrong := faultInOutline(part.Value, f.accepts, nameFillers); isWrong {
			c.rejectAt(part, fault.Node, f.advice)
		}
	}
}

var notInNames = strings.NewReplacer("_", "-", " ", "-")

func asName(written string) string {
	return strings.Trim(notInNames.Replace(strings.ToLower(written)), "-")
}

// isNamePrefix also lets a name end in a hyphen. The server then does not look at the character before that either.
func isNamePrefix(written string) bool { return isDNSSubdomain(withoutTrailingDash(written)) }

// withoutTrailingDash is a prefix as the server tests it.
func withoutTrailingDash(prefix string) string {
	if len(prefix) > 1 && strings.HasSuffix(prefix, "-") {
		return prefix[:len(prefix)-2] + "a"
	}
	return prefix
}
