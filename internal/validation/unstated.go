package validation

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds what operators ask of a string, although their CRDs take any.

// unstatedFormat says what to write instead of a text. The advice is empty if that is right.
type unstatedFormat func(written string) (advice string, cures []Cure)

type unstatedField struct{ group, owner, key string }

var unstatedFormats = map[unstatedField]unstatedFormat{
	{"cert-manager.io", "spec", "duration"}:                          goDuration,
	{"cert-manager.io", "spec", "renewBefore"}:                       goDuration,
	{"external-secrets.io", "spec", "refreshInterval"}:               goDuration,
	{"external-secrets.io", "spec", "refreshTime"}:                   goDuration,
	{"external-secrets.io", "externalSecretSpec", "refreshInterval"}: goDuration,
	{"postgresql.cnpg.io", "storage", "size"}:                        volumeSize,
	{"postgresql.cnpg.io", "walStorage", "size"}:                     volumeSize,
}

func (c *checker) checkUnstated(part *resource.Part) {
	written, known := textOf(part)
	if !known || written == "" {
		return
	}
	c.checkPassedOnAmount(part, written)
	if part.Schema.Type != index.String {
		return
	}
	format := unstatedFormats[unstatedField{part.Kind.Group(), part.Parent.Key, part.Key}]
	if format == nil {
		c.checkPassedOn(part, written)
		return
	}
	if advice, cures := format(written); advice != "" {
		problem := c.report(Invalid, part, part.Value.At(), advice, "%s cannot be %s", part.Label(), shown(part))
		problem.Outcome, problem.Cures = "its operator will refuse it", cures
	}
}

// checkPassedOn finds a slip in a field that is named after one of Kubernetes' own, whose enum most CRDs do not repeat.
func (c *checker) checkPassedOn(part *resource.Part, written string) {
	choice, isOne := resource.ChoiceNamed(part.Key, part.Parent.Key)
	takesAnyText := len(part.Schema.Enum) == 0 && part.Schema.Limits == nil
	if !isOne || !takesAnyText || part.Kind.Origin == index.FromChart {
		return
	}
	if near := choice.MeantBy(written, c.program.Index); near != nil {
		problem := c.report(Invalid, part, part.Value.At(), "use "+text.Either(near), "%s cannot be %s", part.Label(), shown(part))
		problem.Outcome = ifPassedOn
		problem.suggest(near)
	}
}

// checkPassedOnAmount finds a slip in a unit, where the CRD does not repeat the pattern of a quantity.
func (c *checker) checkPassedOnAmount(part *resource.Part, written string) {
	if !part.IsAmount() || part.Schema.Limits != nil || part.Kind.Origin == index.FromChart || IsQuantity(written) {
		return
	}
	if cures := QuantityCures(part.Key, written); cures != nil {
		problem := c.report(Invalid, part, part.Value.At(), QuantityAdvice(part.Key), "%s is not a quantity", shown(part))
		problem.Outcome, problem.Cures = ifPassedOn, cures
	}
}

// checkPassedOnLimits holds a custom resource's request against the limit beside it. Some operators take a zero for no limit.
func (c *checker) checkPassedOnLimits(request *resource.Part) {
	if !request.IsAmount() || request.Parent.Key != "requests" || request.Kind.Origin == index.FromChart {
		return
	}
	limit := whole(request.Parent.Parent).get("limits", request.Key)
	if allowed, known := limit.quantity(); known && !allowed.IsZero() {
		c.withOutcome(ifPassedOn, func() { c.holdBelow(request, limit) })
	}
}

const ifPassedOn = "the cluster will refuse it if its operator passes it on"

func goDuration(written string) (advice string, cures []Cure) {
	if _, err := time.ParseDuration(written); err == nil {
		return "", nil
	}
	count, isInDays := strings.CutSuffix(written, "d")
	if days, err := strconv.ParseUint(count, 10, 16); isInDays && err == nil {
		cures = []Cure{{Text: fmt.Sprintf("%dh", days*24)}}
	}
	return "write it like 30s, 5m or 24h, since no unit is longer than an hour", cures
}

func volumeSize(written string) (advice string, cures []Cure) {
	if IsQuantity(written) {
		return "", nil
	}
	return QuantityAdvice("storage"), QuantityCures("storage", written)
}
