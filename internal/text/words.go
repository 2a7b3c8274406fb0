package text

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Either words a choice: "a", "a or b", "a, b or c".
func Either(words []string) string { return enumerate(words, " or ", " or one of ") }

// All words a list: "a", "a and b", "a, b and c".
func All(words []string) string { return enumerate(words, " and ", " and ") }

func enumerate(words []string, beforeLast, beforeCount string) string {
	const most = 8
	switch {
	case len(words) > most:
		return fmt.Sprintf("%s%s%d more", strings.Join(words[:most-1], ", "), beforeCount, len(words)-most+1)
	case len(words) > 1:
		return strings.Join(words[:len(words)-1], ", ") + beforeLast + words[len(words)-1]
	}
	return strings.Join(words, "")
}

// Shorten keeps a program's own text from swamping a message.
func Shorten(value string) string {
	const most = 80
	if len(value) <= most {
		return value
	}
	if runes := []rune(value); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return value
}

// Quote is Shorten within quotes.
func Quote(value string) string { return strconv.Quote(Shorten(value)) }

// Plural picks the wording for a count.
func Plural(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

// HasPlaceholder reports whether a string has a hole of the sort that template engines fill in.
func HasPlaceholder(value string) bool {
	return strings.Contains(value, "${") || strings.Contains(value, "{{")
}

// Sentence puts somebody's sentence on one line, and cuts it if it is far too long for a message.
func Sentence(words string) string {
	const most = 300
	line := []rune(strings.Join(strings.Fields(words), " "))
	if len(line) > most {
		return string(line[:most]) + "…"
	}
	return string(line)
}

var login = regexp.MustCompile(`://[^/\s]*@`)

// WithoutLogins hides the names, passwords and tokens that stand before the hosts of the URLs in a text.
func WithoutLogins(words string) string { return login.ReplaceAllLiteralString(words, "://xxxxx@") }

// PathStartsWith reports whether a path of keys or names lies at or below another.
func PathStartsWith(path, start []string) bool {
	return len(start) <= len(path) && slices.Equal(path[:len(start)], start)
}

// Count words a number of things: "1 file", "2 files", "3 fixes".
func Count[N int | int64](number N, noun string) string {
	switch {
	case number == 1:
	case strings.HasSuffix(noun, "x"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}
