package validation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	k8s "k8s.io/apimachinery/pkg/util/validation"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
)

// format is a set of strings.
type format struct {
	accepts func(string) bool
	// advice says what to write.
	advice string
	// mend guesses what a string was meant to be. It may be nil, and its guess may be no better.
	mend func(string) string
}

// formatNamed finds a format of either sort.
func formatNamed(name string) format {
	if found, isOfNames := nameFormats[name]; isOfNames {
		return format(found)
	}
	return formats[name]
}

func (f format) check(c *checker, at value, _ []string) {
	for part := range at.scalars {
		if written, isWrong := f.refuses(part); isWrong {
			c.reject(part, f.advice).Cures = f.cures(written)
		}
	}
}

// refuses lets an empty field pass, since that is one which is absent.
func (f format) refuses(part *resource.Part) (written string, isWrong bool) {
	written, known := textOf(part)
	return written, known && (written != "" || part.IsElement) && !f.accepts(written)
}

// meant is the string of the format that another may be meant as, or empty.
func (f format) meant(written string) string {
	if f.mend == nil {
		return ""
	}
	if mended := f.mend(written); f.accepts(mended) {
		return mended
	}
	return ""
}

func (f format) cures(written string) []Cure {
	if meant := f.meant(written); meant != "" {
		return []Cure{{Text: meant}}
	}
	return nil
}

// passing adapts a validator that lists its objections.
func passing(validate func(string) []string) func(string) bool {
	return func(written string) bool { return len(validate(written)) == 0 }
}

var (
	isDNSLabel     = passing(content.IsDNS1123Label)
	isDNSSubdomain = passing(content.IsDNS1123Subdomain)
	isLabelKey     = passing(content.IsLabelKey)
)

// nearest guesses one of some known strings.
func nearest(known ...string) func(string) string {
	return func(written string) string {
		if near := spelling.Closest(written, known, spelling.Loose); len(near) == 1 {
			return near[0]
		}
		return ""
	}
}

const (
	labelAdvice     = "use at most 63 lower-case letters, digits and hyphens, with no hyphen at either end"
	subdomainAdvice = "use lower-case letters, digits, hyphens and dots, with a letter or digit at either end"
	keyAdvice       = "use at most 63 letters, digits, '-', '_' and '.', with an optional prefix such as example.com/"
)

var formats = map[string]format{
	"not-empty":    {func(written string) bool { return written != "" }, "give it a value", nil},
	"trimmed":      {func(written string) bool { return written == strings.TrimSpace(written) }, "remove the space around it", strings.TrimSpace},
	"kind-name":    {isKindName, "use letters and digits, with a letter first", nil},
	"api-group":    {hasLabels(2), "use a domain with a dot, such as example.com", strings.ToLower},
	"webhook-name": {hasLabels(3), "use a domain of at least three parts, such as policy.example.com", strings.ToLower},
	"driver-name":  {isDriverName, "use a domain of at most 63 characters, such as csi.example.com", nil},
	"domain-path":  {isDomainPath, "use a domain and a path, such as example.com/controller", nil},

	"label-key":      {isLabelKey, keyAdvice, strings.TrimSpace},
	"annotation-key": {func(written string) bool { return isLabelKey(strings.ToLower(written)) }, keyAdvice, strings.TrimSpace},
	"finalizer":      {isFinalizer, "give it a prefix such as example.com/", nil},
	"sysctl-name":    {sysctlName.MatchString, "write it like net.core.somaxconn", nil},

	"unprefixed-key": {isUnprefixedKey, "use at most 63 letters, digits, '-', '_' and '.'", nil},
	"iscsi-name":     {iscsiName.MatchString, "write it like iqn.2001-04.com.example:disk", nil},

	"armor-profile":   profiles("runtime/default", "unconfined"),
	"seccomp-profile": profiles("runtime/default", "unconfined", "docker/default"),

	"expression": {isExpression, "it is not in the syntax of CEL", nil},
	"pattern":    {isPattern, "use the syntax of RE2, which has no lookaround and no back references", nil},
	"identifier": {identifier.MatchString, "use letters, digits and '_', with no digit first", nil},
	"one-line":   {func(written string) bool { return !strings.Contains(strings.TrimSpace(written), "\n") }, "write it on one line", nil},

	"policy-version": {policyVersion.MatchString, "write it like v1.30, or use latest", func(written string) string { return "v" + written }},
	"whole-number":   {isWholeNumber, "use a whole number, with no plus sign or zero first", nil},
	"index-list":     {indexList.MatchString, "write it like 0,2-4, with no spaces", withoutSpaces},
	"json-path":      {func(written string) bool { return strings.HasPrefix(written, ".") }, "write it like .spec.size", asJSONPath},

	"path":           {hasNoBacksteps, "use a path without '..'", nil},
	"absolute-path":  {isAbsolute, "start it with '/'", func(written string) string { return "/" + written }},
	"relative-path":  {isDescending, "use a relative path without '..'", withoutRoot},
	"file-path":      {isFilePath, "use a relative path without '..'", withoutRoot},
	"plain-url-path": {isPlainURLPath, "use a path without '//' and '%2f', and with no step that is '.' or '..'", nil},
	"webhook-path":   {isWebhookPath, "start it with '/', and use only lower-case letters, digits, hyphens and dots between slashes", nil},
	"url-pattern":    {urlPattern.MatchString, "start it with '/', and put a '*' only as its last step", nil},
	"https-url":      {isHTTPSURL, "use an https URL with a host, and no user, query or fragment", nil},

	"ip":            {isIP, "use an address such as 10.0.0.1", strings.TrimSpace},
	"ipv4":          {isIPv4, "use an IPv4 address such as 10.0.0.1", strings.TrimSpace},
	"ipv6":          {isIPv6, "use an IPv6 address such as 2001:db8::1", strings.TrimSpace},
	"routable-ip":   {isRoutableIP, "use an address such as 10.0.0.1 that is not loopback, link-local or unspecified", strings.TrimSpace},
	"routable":      {func(written string) bool { return !isIP(written) || isRoutableIP(written) }, "use an address that is not loopback, link-local or unspecified", nil},
	"cluster-ip":    {isClusterIP, `use an address, or "None" for a headless Service`, nearest("None")},
	"cidr":          {isCIDR, cidrAdvice, asCIDR},
	"cidr-list":     {isCIDRList, cidrAdvice + ", with commas between several", asCIDR},
	"padded-cidr":   {func(written string) bool { return isCIDR(strings.TrimSpace(written)) }, cidrAdvice, asCIDR},
	"search-domain": {isSearchDomain, "use a domain in lower case", strings.ToLower},

	"no-time-zone": {func(written string) bool { return !strings.Contains(written, "TZ") }, "move the zone to timeZone", nil},
	"time-zone":    {isTimeZone, "use a name from the time zone database, such as Europe/Paris", nil},

	"env-field-path":    fieldPaths(slices.Concat(envFields, []string{"spec.host"})), // which the server still takes for spec.nodeName
	"volume-field-path": fieldPaths(volumeFields),

	"quantity":                {IsQuantity, anyQuantityAdvice, nil},
	"container-resource":      {isContainerResource, "use limits or requests with cpu, memory or ephemeral-storage, as in limits.cpu", nearest(containerResources...)},
	"container-resource-name": {isContainerResourceName, "use cpu, memory, ephemeral-storage, or a name with a prefix such as nvidia.com/gpu", nearest(ComputeResources...)},
	"pod-resource-name":       {isPodResourceName, "use cpu or memory", nearest("cpu", "memory")},
	"quota-name":              {isQuotaName, "use a name such as requests.cpu, limits.memory, pods or count/jobs.batch", nearestQuotaName},
	"claim-resource-name":     {isCountable, "use storage", nearest("storage")},
	"limit-type":              {isLimitType, "use Container, Pod or PersistentVolumeClaim", nearest(limitTypes...)},
}

var sysctlName = regexp.MustCompile(`^[a-z0-9]([-_a-z0-9]*[a-z0-9])?([./][a-z0-9]([-_a-z0-9]*[a-z0-9])?)*$`)

var iscsiName = regexp.MustCompile(`^(iqn|eui|naa)\.`)

func isUnprefixedKey(written string) bool {
	return isLabelKey(written) && !strings.Contains(written, "/")
}

func isKindName(written string) bool { return len(k8s.IsDNS1035Label(strings.ToLower(written))) == 0 }

func hasLabels(least int) func(string) bool {
	return func(written string) bool { return isDNSSubdomain(written) && strings.Count(written, ".") >= least-1 }
}

func isDriverName(written string) bool {
	return len(written) <= content.DNS1123LabelMaxLength && isDNSSubdomain(strings.ToLower(written))
}

func isDomainPath(written string) bool { return len(k8s.IsDomainPrefixedPath(nil, written)) == 0 }

func isFinalizer(written string) bool {
	return strings.Contains(written, "/") || slices.Contains([]string{"kubernetes", "orphan", "foregroundDeletion"}, written)
}

var policyVersion = regexp.MustCompile(`^(latest|v1\.(0|[1-9]\d*))$`)

func isWholeNumber(written string) bool {
	_, err := strconv.ParseInt(written, 10, 32)
	return err == nil && (written == "0" || !strings.ContainsAny(written[:1], "+0"))
}

// asJSONPath also undoes the forms of kubectl and of JSONPath itself.
func asJSONPath(written string) string {
	return "." + strings.TrimLeft(strings.Trim(written, "{}"), "$.")
}
