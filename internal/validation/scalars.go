package validation

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	k8s "k8s.io/apimachinery/pkg/util/validation"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks on single values that take arguments, or more than a string.

func enum(c *checker, at value, allowed []string) {
	for part := range at.scalars {
		written, known := textOf(part)
		isAbsent := written == "" && !part.IsElement
		if !known || isAbsent || slices.Contains(allowed, written) {
			continue
		}
		near := spelling.Meant(text.Shorten(written), allowed)
		problem := c.reject(part, "use "+text.Either(spelling.Choices(text.Shorten(written), near, allowed)))
		problem.suggest(near)
		if len(near) == 1 && spelling.Fold(near[0]) == spelling.Fold(written) {
			problem.Cures[0].Exact, problem.Unsure = true, false
		}
		// The type has the value, and it is the object around it that does not allow it.
		if part.Schema != nil && slices.Contains(part.Schema.Enum, written) && len(c.constraint.Path) > 1 && c.constraint.If == nil {
			problem.Sort, problem.Fault = Inconsistent, problem.Fault+c.setting()
		}
	}
}

// keptOnly is for a field that the cluster drops unless it has one value. Only a slip of that value is worth a word.
func keptOnly(c *checker, at value, kept []string) {
	for part := range at.scalars {
		written, known := textOf(part)
		if known && written != kept[0] && spelling.Meant(text.Shorten(written), kept) != nil {
			problem := c.report(Invalid, part, part.Value.At(), "use "+kept[0], "%s cannot be %s", part.Label(), shown(part))
			problem.Outcome = "the cluster drops it without a word"
			problem.suggest(kept)
		}
	}
}

func notAmong(c *checker, at value, forbidden []string) {
	for part := range at.scalars {
		if written, known := scalarOf(part); known && slices.Contains(forbidden, written) {
			c.reject(part, "remove it")
		}
	}
}

func hasStart(c *checker, at value, start []string) {
	accepts := func(written string) bool { return strings.HasPrefix(written, start[0]) }
	format{accepts, "start it with " + start[0], asJSONPath}.check(c, at, nil)
}

func (c *checker) rejectKey(entry *resource.Part, advice string) *Problem {
	return c.report(Invalid, entry, entry.KeyNode, advice, "%s cannot have the key %s", entry.Parent.Label(), text.Quote(entry.Key))
}

func keys(c *checker, at value, name []string) {
	format := formatNamed(name[0])
	for entry := range at.entries {
		if !format.accepts(entry.Key) {
			c.rejectKey(entry, format.advice).NewKey = format.meant(entry.Key)
		}
	}
}

func keysAmong(c *checker, at value, allowed []string) {
	for entry := range at.entries {
		if !slices.Contains(allowed, entry.Key) {
			c.rejectKey(entry, "use "+text.Either(allowed))
		}
	}
}

// base64Data does not show the value, which may be a secret.
func base64Data(c *checker, at value, _ []string) {
	for part := range at.scalars {
		if mayBeBase64(part) {
			continue
		}
		advice := "encode it"
		if part.Kind.Kind == "Secret" {
			advice += ", or move it to stringData"
		}
		c.report(Invalid, part, part.Value.At(), advice, "%s is not in base64", part.Label())
	}
}

var hasLettersOfBase64 = regexp.MustCompile(`^[A-Za-z0-9+/=\r\n]*$`).MatchString

func mayBeBase64(part *resource.Part) bool {
	if written, known := textOf(part); known {
		_, err := base64.StdEncoding.DecodeString(written)
		return err == nil
	}
	_, hasWrongPiece := faultInOutline(part.Value, hasLettersOfBase64, []string{""})
	return !hasWrongPiece && !part.Value.IsSerialized()
}

// amountOf is a number, or a quantity where the field takes one.
func amountOf(part *resource.Part) (float64, bool) {
	if part.Schema != nil && part.Schema.Type == index.Quantity {
		amount, known := quantityOf(part)
		return amount.AsApproximateFloat64(), known
	}
	return numberOf(part)
}

func bound(argument string) float64 {
	number, _ := strconv.ParseFloat(argument, 64)
	return number
}

func atLeast(c *checker, at value, least []string) {
	for part := range at.scalars {
		if amount, known := amountOf(part); known && amount < bound(least[0]) {
			c.reject(part, "use at least "+least[0])
		}
	}
}

func above(c *checker, at value, floor []string) {
	for part := range at.scalars {
		if amount, known := amountOf(part); known && amount <= bound(floor[0]) {
			c.reject(part, "use more than "+floor[0])
		}
	}
}

func inRange(c *checker, at value, bounds []string) {
	for part := range at.scalars {
		amount, known := amountOf(part)
		switch {
		case !known || bound(bounds[0]) <= amount && amount <= bound(bounds[1]):
		case bounds[1] == "1":
			c.reject(part, "use 1")
		default:
			c.reject(part, fmt.Sprintf("use a number from %s to %s", bounds[0], bounds[1]))
		}
	}
}

func fileMode(c *checker, at value, _ []string) {
	const widest = 0o777
	for part := range at.scalars {
		mode, known := numberOf(part)
		if !known || 0 <= mode && mode <= widest {
			continue
		}
		problem := c.reject(part, "a mode is octal, from 0 to 0o777")
		if meant, err := strconv.ParseUint(part.Value.Written(), 8, 9); err == nil {
			problem.Advice += fmt.Sprintf(", and 0o%o is %d", meant, meant)
			problem.NewNumber = strconv.FormatUint(meant, 10)
		}
	}
}

func isDigits(written string) bool { return written != "" && strings.Trim(written, "0123456789") == "" }

// rejectDigits reports a number in quotes, where a string means something else.
func (c *checker) rejectDigits(part *resource.Part, advice string) {
	problem := c.reject(part, advice)
	if number, err := strconv.ParseUint(part.Value.Written(), 10, 16); err == nil {
		problem.NewNumber = strconv.FormatUint(number, 10)
	}
}

// portOrName takes the least number, which is zero where that stands for no value.
func portOrName(c *checker, at value, least []string) {
	inRange(c, at, []string{least[0], "65535"})
	for part := range at.scalars {
		written, _ := textOf(part)
		first, last, _ := strings.Cut(written, "-")
		switch {
		case isDigits(written):
			c.rejectDigits(part, "a string names a port, so write the number without quotes")
		case isDigits(first) && isDigits(last) && c.subject.Schema.Field("endPort") != nil:
			c.reject(part, "give the first number as port, and the last as endPort")
		default:
			nameFormats["port-name"].check(c, whole(part), nil)
		}
	}
}

// countOrPercent takes the highest percentage, if there is one.
func countOrPercent(c *checker, at value, most []string) {
	atLeast(c, at, []string{"0"})
	for part := range at.scalars {
		switch written, known := textOf(part); {
		case !known:
		case isDigits(written):
			c.rejectDigits(part, fmt.Sprintf("write a count without quotes, or a percentage as %s", text.Quote(written+"%")))
		case len(k8s.IsValidPercent(written)) > 0:
			c.reject(part, `write a whole number, or a percentage such as "25%"`)
		case most != nil && bound(strings.TrimSuffix(written, "%")) > bound(most[0]):
			c.reject(part, "use at most "+most[0]+"%")
		}
	}
}

// usualNodePort is no error, since a cluster may be given another range.
func usualNodePort(c *checker, at value, _ []string) {
	for part := range at.scalars {
		if port, known := numberOf(part); known && port != 0 && (port < 30000 || port > 32767) {
			problem := c.report(Invalid, part, part.Value.At(), "use a port from 30000 to 32767, or leave it out",
				"%s is %s, which is outside the usual range", part.Label(), shown(part))
			problem.Outcome = "the cluster will refuse it unless it was given another range"
		}
	}
}
