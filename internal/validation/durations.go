package validation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// durations lists, by group, the fields of a spec that an operator reads as Go's durations, although its CRDs take any string.
var durations = map[string][]string{
	"cert-manager.io":     {"duration", "renewBefore"},
	"external-secrets.io": {"refreshInterval", "refreshTime"},
}

func (c *checker) checkDuration(part *resource.Part) {
	isInSpec := part.Parent != nil && (part.Parent.Key == "spec" || part.Parent.Key == "externalSecretSpec")
	if !isInSpec || part.Schema.Type != index.String || !slices.Contains(durations[part.Kind.Group()], part.Key) {
		return
	}
	written, known := textOf(part)
	if _, err := time.ParseDuration(written); !known || written == "" || err == nil {
		return
	}
	problem := c.report(Invalid, part, part.Value.At(), "write it like 30s, 5m or 24h, since no unit is longer than an hour",
		"%s cannot be %s", part.Label(), shown(part))
	problem.Outcome = "its operator will refuse it"
	if count, isInDays := strings.CutSuffix(written, "d"); isInDays {
		if days, err := strconv.ParseUint(count, 10, 16); err == nil {
			problem.Cures = []Cure{{Text: fmt.Sprintf("%dh", days*24)}}
		}
	}
}
