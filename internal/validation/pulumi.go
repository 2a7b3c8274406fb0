package validation

import (
	"regexp"
	"strconv"
	"strings"
)

// This file holds the values of the annotations that Pulumi's provider reads. The cluster takes any.

var (
	isSwitch        = regexp.MustCompile(`^(?:true|(?i:false|no|off|0))$`).MatchString
	isPropagation   = regexp.MustCompile(`^(?i:foreground|background|orphan)$`).MatchString
	isWaitCondition = regexp.MustCompile(`^(?:condition=|jsonpath=|\s*\[)`).MatchString
)

func isSeconds(written string) bool {
	_, err := strconv.Atoi(written)
	return err == nil
}

var formatsOfPulumi = map[string]format{
	"switch":         {isSwitch, `write "true"`, strings.ToLower},
	"seconds":        {isSeconds, `write a number of seconds, such as "300"`, func(written string) string { return strings.TrimSuffix(written, "s") }},
	"propagation":    {isPropagation, "use foreground, background or orphan", nearest("foreground", "background", "orphan")},
	"wait-condition": {isWaitCondition, "start it with condition= or jsonpath=", nil},
}

func readByPulumi(c *checker, at value, name []string) {
	if c.subject.IsTopField() {
		c.withOutcome("Pulumi will not do what it asks", func() { formatsOfPulumi[name[0]].check(c, at, nil) })
	}
}
