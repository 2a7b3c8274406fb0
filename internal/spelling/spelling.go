// Package spelling says when one name is a near miss of another.
package spelling

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
)

// Strictness says how far apart two names may be.
type Strictness int

const (
	// Careful is for names from a source that ages, where a near neighbour may be a real, newer name.
	// Beyond case, the capitals and the digits must agree: VLAgent is no miss of VMAgent.
	Careful Strictness = iota
	// Near allows about one edit in six letters.
	Near
	// Loose allows one in three, to suggest a cure for a name that is known to be wrong.
	Loose
)

// Closest lists the known names that the written one most nearly is. Several tie only if they are equally near.
func Closest(written string, known []string, strictness Strictness) []string {
	var best []string
	least := 0
	for _, name := range known {
		switch distance, ok := Distance(written, name, strictness); {
		case !ok || slices.Contains(best, name):
		case best == nil || distance < least:
			best, least = []string{name}, distance
		case distance == least:
			best = append(best, name)
		}
	}
	return best
}

// Meant guesses at the value of an enum for one that is known to be wrong. It is never the opposite.
func Meant(written string, values []string) []string {
	return Closest(written, slices.DeleteFunc(slices.Clone(values), func(value string) bool { return IsOpposite(written, value) }), Loose)
}

// Choices lists what to advise in place of a value: the one that it evidently means, or else all, with the guesses first.
func Choices(written string, guesses, values []string) []string {
	if len(guesses) == 1 && IsEvident(written, guesses[0]) {
		return guesses
	}
	return slices.Concat(guesses, slices.DeleteFunc(slices.Clone(values), func(value string) bool { return slices.Contains(guesses, value) }))
}

var negation = regexp.MustCompile(`(?i:^(un|no|dis)|not|without)|No[A-Z]`)

// IsOpposite reports whether only one of two names is negated, as in Exists and NotExists, and no slip explains that.
func IsOpposite(written, known string) bool {
	return !IsOneEditAway(written, known, Loose) && negation.MatchString(written) != negation.MatchString(known)
}

// IsEvident reports whether a written name can hardly mean anything but a known one: it differs in case, or by one slip too.
func IsEvident(written, known string) bool {
	distance, isNear := Distance(written, known, Near)
	if !isNear || distance > 1 {
		return false
	}
	return distance == 0 || !isOtherName(written, known) || IsSwap(written, known)
}

// IsNear reports whether a written name is a near miss of a known one.
func IsNear(written, known string, strictness Strictness) bool {
	_, isNear := Distance(written, known, strictness)
	return isNear
}

// IsOneEditAway is IsNear for a miss by one edit at most, however long the names are.
func IsOneEditAway(written, known string, strictness Strictness) bool {
	distance, isNear := Distance(written, known, strictness)
	return isNear && distance <= 1
}

// Distance counts the edits between a written name and a known one, and reports whether that is a near miss.
// Case, surrounding space and the underscores of snake_case cost nothing.
func Distance(written, known string, strictness Strictness) (int, bool) {
	a, b := Fold(written), Fold(known)
	if a == b {
		return 0, true
	}
	if strictness == Careful && landmarks(written) != landmarks(known) && !strings.Contains(written, "_") {
		return 0, false
	}
	if a == b+"s" && len(b) > 2 {
		return 1, true
	}
	length := max(len(a), len(b))
	allowed := (length + 2) / 6
	switch {
	case strictness == Loose:
		allowed = length / 3
	case strictness == Careful:
		allowed = min(length/6, 2)
	case length < 5:
		allowed = 0
	}
	if lengthGap(a, b) > allowed {
		return 0, false
	}
	distance := edlib.OSADamerauLevenshteinDistance(a, b)
	return distance, distance <= allowed
}

func lengthGap(a, b string) int { return max(len(a)-len(b), len(b)-len(a)) }

// IsSwap reports whether two names differ only in the order of two neighbouring letters, however short they are.
func IsSwap(written, known string) bool {
	at := 0
	for at < min(len(written), len(known)) && written[at] == known[at] {
		at++
	}
	if len(written) != len(known) || at+2 > len(known) {
		return false
	}
	return written[at] == known[at+1] && written[at+1] == known[at] && written[at+2:] == known[at+2:]
}

// Slips lists the known names from which a written one differs by one letter, or by a swap.
func Slips(written string, known []string) []string {
	return slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !IsSlip(written, name) })
}

// IsSlip reports whether a name of three letters or more is written with one letter wrong, missing, added or swapped.
// Another digit makes another name, and so does another capital: VLAgent is no slip of VMAgent, nor XListenerSet of ListenerSet.
func IsSlip(written, known string) bool {
	const shortest = 3
	if len(known) < shortest || lengthGap(written, known) > 1 {
		return false
	}
	if IsSwap(written, known) || isDoubled(written, known) {
		return true
	}
	return !isOtherName(written, known) && edlib.OSADamerauLevenshteinDistance(written, known) == 1
}

// isOtherName reports whether the digits differ, or the capitals do in more than that one is missing.
func isOtherName(written, known string) bool {
	if DifferInDigits(written, known) {
		return true
	}
	has, wants := landmarks(written), landmarks(known)
	return has != wants && len(has) >= len(wants)
}

func isDoubled(written, known string) bool {
	if len(written) != len(known)+1 {
		return false
	}
	for at := 1; at < len(written); at++ {
		if written[at] == written[at-1] && !unicode.IsDigit(rune(written[at])) && written[:at]+written[at+1:] == known {
			return true
		}
	}
	return false
}

// DifferInDigits tells the members of a series, such as two versions of a file, from a name and its slip.
func DifferInDigits(a, b string) bool { return digits(a) != digits(b) }

// digits leaves out leading zeros, since http1 and http01 are no two of a series.
func digits(name string) string {
	return strings.TrimLeft(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), ""), "0")
}

// Fold drops what the spellings of one name differ in.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(name), "_", ""))
}

// SameLetters reports whether two names differ only in case and in the marks that a Python name writes as underscores.
func SameLetters(a, b string) bool {
	if a == b {
		return true
	}
	for {
		a, b = strings.TrimLeft(a, "_"), strings.TrimLeft(b, "_-.$")
		if a == "" || b == "" || a[0]|0x20 != b[0]|0x20 {
			return a == b
		}
		a, b = a[1:], b[1:]
	}
}

// Looks are the keys of a name. One without an underscore shares at least one with each that it is a Careful miss of.
func Looks(name string) [2]string { return [2]string{Fold(name), " " + landmarks(name)} }

func landmarks(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
}
