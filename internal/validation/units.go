package validation

import (
	"regexp"
	"strings"
)

// This file holds what is known of the units in which an amount is written.

var (
	inBytes      = regexp.MustCompile(`^\s*(\d+(?:\.\d+)?)\s*(?i:([kmgtp])(i?)b?)\s*$`)
	inMillicores = regexp.MustCompile(`^\s*(\d+)\s*(?i:m[a-z]*)\s*$`)
	countsBytes  = regexp.MustCompile(`(memory|storage|sizeLimit)$`)
)

const anyQuantityAdvice = "write it like 500m, 2 or 128Mi"

// QuantityAdvice gives examples of an amount, given the name of what it measures.
func QuantityAdvice(name string) string {
	switch {
	case countsBytes.MatchString(name):
		return "write it like 512Mi or 2Gi"
	case strings.HasSuffix(name, "cpu"):
		return "write it like 500m or 2"
	}
	return anyQuantityAdvice
}

// QuantityCures lists what an amount with a wrong unit may be meant as, given the name of what it measures.
func QuantityCures(name, written string) []Cure {
	if match := inMillicores.FindStringSubmatch(written); match != nil && strings.HasSuffix(name, "cpu") {
		return []Cure{{Text: match[1] + "m"}}
	}
	match := inBytes.FindStringSubmatch(written)
	if match == nil || !countsBytes.MatchString(name) {
		return nil
	}
	number, prefix := match[1], strings.ToUpper(match[2])
	if isBinary := match[3] != ""; isBinary {
		return []Cure{{Text: number + prefix + "i", Exact: true}}
	}
	return []Cure{{Text: number + prefix + "i"}, {Text: number + strings.Replace(prefix, "K", "k", 1)}}
}

var (
	// A longer number is how a cluster itself writes a fraction, such as 1.2Gi.
	inThousandths = regexp.MustCompile(`^[1-9]\d{0,5}m$`)
	inMillions    = regexp.MustCompile(`^[1-9]\d*[MG]i?$`)
)

// unitSuits finds the m of cores on bytes, and the M of bytes on cores. The cluster takes both.
func unitSuits(c *checker, at value, _ []string) {
	for part := range at.scalars {
		_, known := textOf(part)
		written := SampleOf(part.Value)
		var outcome string
		switch {
		case inThousandths.MatchString(written) && countsBytes.MatchString(part.Key) && known:
			outcome = "it is less than a kilobyte: m stands for thousandths"
		case inThousandths.MatchString(written) && countsBytes.MatchString(part.Key):
			outcome = "it counts thousandths of a byte"
		case strings.HasSuffix(part.Key, "cpu") && inMillions.MatchString(written):
			outcome = "it is more cores than any node has: M and G stand for millions and billions"
		default:
			continue
		}
		problem := c.report(Invalid, part, part.Value.At(), QuantityAdvice(part.Key), "%s is %s", part.Label(), shown(part))
		problem.Outcome = outcome
		if known {
			problem.Cures = QuantityCures(part.Key, written)
		}
	}
}
