package edit

import (
	"fmt"
	"strings"
	"unicode"
)

// Escape makes any text fit between the quotes of a string, in every language here and also in a template.
func Escape(value string) string {
	if !strings.ContainsFunc(value, needsEscape) {
		return value
	}
	var out strings.Builder
	for _, r := range value {
		if needsEscape(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func needsEscape(r rune) bool {
	const lastOfFourDigits = 0xFFFF
	return strings.ContainsRune("\\\"'`{}", r) || r <= lastOfFourDigits && !unicode.IsPrint(r)
}
