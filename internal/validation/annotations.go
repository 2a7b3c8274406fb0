package validation

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// This file holds the values of the annotations that Pulumi's provider or a well-known controller reads. The cluster takes any.

var (
	isSwitch        = regexp.MustCompile(`^(?:true|(?i:false|no|off|0))$`).MatchString
	isPropagation   = regexp.MustCompile(`^(?i:foreground|background|orphan)$`).MatchString
	isNginxSize     = regexp.MustCompile(`^\s*\d+(?i:[bkmg])?\s*$`).MatchString
	isWaitCondition = regexp.MustCompile(`^(?:condition=|jsonpath=|\s*\[)`).MatchString
)

func isSeconds(written string) bool {
	_, err := strconv.Atoi(written)
	return err == nil
}

func isListeners(written string) bool {
	return json.Unmarshal([]byte(written), &[]map[string]int{}) == nil
}

func isRanges(written string) bool {
	isWrong := func(one string) bool { return !isCIDR(one) && !isIP(one) }
	return !slices.ContainsFunc(strings.Split(strings.Join(strings.Fields(written), ""), ","), isWrong)
}

func oneOfNames(names ...string) format {
	return format{func(written string) bool { return slices.Contains(names, written) }, "use " + text.Either(names), strings.ToLower}
}

var annotationFormats = map[string]format{
	"switch":         {isSwitch, `write "true"`, strings.ToLower},
	"seconds":        {isSeconds, `write a number of seconds, such as "300"`, func(written string) string { return strings.TrimSuffix(written, "s") }},
	"size":           {isNginxSize, `write it like "8k" or "50m"`, func(written string) string { return strings.TrimRight(written, "iBb") }},
	"listeners":      {isListeners, `write JSON, like [{"HTTP": 80}, {"HTTPS": 443}]`, nil},
	"ranges":         {isRanges, "write addresses or ranges such as 10.0.0.0/16, with commas between them", nil},
	"scheme":         oneOfNames("internal", "internet-facing"),
	"target-type":    oneOfNames("instance", "ip"),
	"propagation":    {isPropagation, "use foreground, background or orphan", nearest("foreground", "background", "orphan")},
	"wait-condition": {isWaitCondition, "start it with condition= or jsonpath=", nil},
}

func readByPulumi(c *checker, at value, name []string) {
	if c.subject.IsTopField() {
		c.withOutcome("Pulumi will not do what it asks", func() { annotationFormats[name[0]].check(c, at, nil) })
	}
}

func readByController(c *checker, at value, name []string) {
	c.withOutcome("its controller ignores it, or refuses the object", func() { annotationFormats[name[0]].check(c, at, nil) })
}
