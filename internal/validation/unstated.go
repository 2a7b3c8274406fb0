package validation

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// This file holds what operators ask of a string, although their CRDs take any.

// unstatedFormat gives nil for a text that is right.
type unstatedFormat func(written string) *objection

type objection struct {
	// outcome is empty for a plain refusal.
	outcome, advice string
	cures           []Cure
}

// unstatedField has the last two keys that lead to a string.
type unstatedField struct{ group, owner, key string }

var unstatedFormats = map[unstatedField]unstatedFormat{
	{"cert-manager.io", "spec", "duration"}:                          goDuration,
	{"cert-manager.io", "spec", "renewBefore"}:                       goDuration,
	{"cert-manager.io", "spec", "secretName"}:                        objectName,
	{"external-secrets.io", "spec", "refreshInterval"}:               goDuration,
	{"external-secrets.io", "spec", "refreshTime"}:                   goDuration,
	{"external-secrets.io", "externalSecretSpec", "refreshInterval"}: goDuration,
	{"longhorn.io", "spec", "cron"}:                                  usualSchedule,
	{"metallb.io", "spec", "addresses"}:                              addressPool,
	{"postgresql.cnpg.io", "spec", "schedule"}:                       scheduleWithSeconds,
	{"postgresql.cnpg.io", "storage", "size"}:                        volumeSize,
	{"postgresql.cnpg.io", "walStorage", "size"}:                     volumeSize,
	{"traefik.containo.us", "routes", "match"}:                       routerRule,
	{"traefik.io", "routes", "match"}:                                routerRule,
	{"velero.io", "spec", "schedule"}:                                usualSchedule,
	{"velero.io", "spec", "ttl"}:                                     goDuration,
	{"velero.io", "template", "ttl"}:                                 goDuration,
}

// outlineFormats judge the strings that are known in part, as a rule is that has a host pasted into it.
var outlineFormats = map[unstatedField]unstatedFormat{
	{"traefik.containo.us", "routes", "match"}: startOfRouterRule,
	{"traefik.io", "routes", "match"}:          startOfRouterRule,
}

func (c *checker) checkUnstated(part *resource.Part) {
	entry := part
	if part.IsElement {
		entry = part.Parent
	}
	field := unstatedField{part.Kind.Group(), entry.Parent.Key, part.Key}
	if unstatedFormats[field] == nil || part.Schema.Type != index.String {
		return
	}
	if wrong := field.judge(part); wrong != nil {
		problem := c.report(Invalid, part, part.Value.At(), wrong.advice, "%s cannot be %s", part.Label(), shown(part))
		problem.Outcome, problem.Cures = "its operator will refuse it", wrong.cures
		if wrong.outcome != "" {
			problem.Fault, problem.Outcome = part.Label()+" is "+shown(part), wrong.outcome
		}
	}
}

func (f unstatedField) judge(part *resource.Part) *objection {
	if written, known := textOf(part); known && written != "" {
		return unstatedFormats[f](written)
	}
	if outline, isOne := part.Value.Outline(); isOne && outlineFormats[f] != nil {
		return outlineFormats[f](outline.String())
	}
	return nil
}

func goDuration(written string) *objection {
	if _, err := time.ParseDuration(written); err == nil {
		return nil
	}
	wrong := &objection{advice: "write it like 30s, 5m or 24h, since no unit is longer than an hour"}
	count, isInDays := strings.CutSuffix(written, "d")
	if days, err := strconv.ParseUint(count, 10, 16); isInDays && err == nil {
		wrong.cures = []Cure{{Text: fmt.Sprintf("%dh", days*24)}}
	}
	return wrong
}

func volumeSize(written string) *objection {
	if IsQuantity(written) {
		return nil
	}
	return &objection{advice: QuantityAdvice("storage"), cures: QuantityCures("storage", written)}
}

func objectName(written string) *objection {
	if isDNSSubdomain(written) {
		return nil
	}
	return &objection{advice: subdomainAdvice}
}

func usualSchedule(written string) *objection {
	if !isWrongSchedule(written) {
		return nil
	}
	return &objection{advice: scheduleAdvice(written)}
}

// scheduleWithSeconds objects to one that is written as for a CronJob, and so runs every hour or more often.
func scheduleWithSeconds(written string) *objection {
	fields := strings.Fields(written)
	const hour = 2
	if len(fields) != len(scheduleFields) || fields[hour] != "*" || strings.Contains(written, "TZ") || !isSchedule(written) {
		return nil
	}
	return &objection{
		outcome: "its operator takes the minute for a second and the hour for a minute",
		advice:  "put a field for seconds first", cures: []Cure{{Text: "0 " + written}},
	}
}

// addressPool takes a network, or the first and the last address of a range.
func addressPool(written string) *objection {
	first, last, isRange := strings.Cut(written, "-")
	isRange = isRange && isIP(strings.TrimSpace(first)) && isIP(strings.TrimSpace(last))
	if isRange || isCIDR(written) {
		return nil
	}
	return &objection{advice: "write it like 10.0.0.1/32 or 10.0.0.1-10.0.0.9", cures: formats["cidr"].cures(written)}
}

var (
	quotedInRule = regexp.MustCompile("`[^`]*`|" + `"(\\.|[^"\\])*"`)
	startsQuoted = regexp.MustCompile(`^\w+\('`)
	bareArgument = regexp.MustCompile(`\w\(\s*[^\s")]`)
)

// routerRule finds a matcher of Traefik's whose argument is in single quotes, or in none.
func routerRule(written string) *objection {
	if !bareArgument.MatchString(quotedInRule.ReplaceAllString(written, `""`)) {
		return nil
	}
	return &objection{outcome: "Traefik cannot parse it, and leaves the route out", advice: "put each argument in backticks or double quotes"}
}

// startOfRouterRule needs the quote itself, since a piece that is not known may bring its own.
func startOfRouterRule(outline string) *objection {
	if !startsQuoted.MatchString(outline) {
		return nil
	}
	return routerRule(outline)
}
