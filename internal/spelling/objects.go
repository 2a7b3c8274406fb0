package spelling

import (
	"slices"
	"strings"
	"unicode"
)

// IsNameSlip is for the names that users give their objects. It allows one edit,
// but not in a number or in a short word, where it makes another name: db-1 and db-2, app and api.
func IsNameSlip(written, name string) bool {
	const shortestWord = 5
	if !differsInOnePlace(written, name) {
		return false
	}
	isSeparator := func(r rune) bool { return r == '-' || r == '.' || r == '_' }
	words, known := strings.FieldsFunc(written, isSeparator), strings.FieldsFunc(name, isSeparator)
	if len(words) != len(known) || slices.Equal(words, known) {
		isRegrouped := strings.Join(words, "") == strings.Join(known, "")
		return isRegrouped && !strings.ContainsFunc(name, unicode.IsDigit)
	}
	for i, word := range words {
		if word == known[i] {
			continue
		}
		isLongEnough := max(len(word), len(known[i])) >= shortestWord || IsSwap(word, known[i]) || lacksInnerLetter(word, known[i])
		return IsOneEditAway(word, known[i], Loose) && isLongEnough && !differsInSuffix(word, known[i]) && !hasPrefixLetter(word, known[i])
	}
	return false
}

// differsInOnePlace reports whether two names agree in all but two neighbouring characters that are no digits.
func differsInOnePlace(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 2 && len(b) <= 2 && !strings.ContainsFunc(a, unicode.IsDigit) && !strings.ContainsFunc(b, unicode.IsDigit)
}

// differsInSuffix tells the members of a series, such as sharda and shardb.
func differsInSuffix(a, b string) bool {
	return len(a) == len(b) && a[:len(a)-1] == b[:len(b)-1]
}

// hasPrefixLetter tells a word such as oauth from auth.
func hasPrefixLetter(word, known string) bool { return word[1:] == known && word[0] != known[0] }

// lacksInnerLetter tells dta for data, which is no word, from log beside logs.
func lacksInnerLetter(word, known string) bool {
	return len(word) < len(known) && word[0] == known[0] && word[len(word)-1] == known[len(known)-1]
}
