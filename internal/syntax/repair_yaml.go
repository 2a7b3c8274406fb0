package syntax

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/text"
)

// yamlRepairs mends YAML, where a key or a value may be missing or lack its colon.
func yamlRepairs(source string, cursor int) []Repair {
	end := tokenEnd{at: endOfWord(source, cursor)}
	line := source[text.LineStart(source, cursor):cursor]
	additions, opener := []string{"x", "x: 0"}, ""
	switch {
	case line == "---":
		return nil
	case end.at > cursor || endsWord(line):
		additions = []string{": 0", "x", "x: 0", ":"} // with an x, a word such as No is a string
	case !endsScalar.MatchString(source[cursor:]):
		return nil // a word here would be one with what follows, and an item would take the place of both
	case strings.HasSuffix(line, ":") || strings.TrimSpace(line) == "-" && strings.HasSuffix(line, "-"):
		opener = " "
	}
	if strings.HasPrefix(source[end.at:], "#") {
		end.closer = " "
	}
	var repairs []Repair
	for _, added := range additions {
		repair := end.followedBy(opener+added+end.closer, source)
		repair.Opener = opener
		repairs = append(repairs, repair)
	}
	repairs = append(repairsInQuotes(source, cursor, line), repairs...)
	if closers := openInFlow(line); closers != "" && text.EndsLine(source, end.at) {
		for _, repair := range slices.Clone(repairs) {
			at := repair.At + repair.Added
			repair.Source, repair.Added = repair.Source[:at]+closers+repair.Source[at:], repair.Added+len(closers)
			repairs = append(repairs, repair)
		}
	}
	return repairs
}

var (
	// endsScalar matches a text before which a plain scalar would end. A quote or an escape is that of the string around the YAML.
	endsScalar = regexp.MustCompile(`^(?:[ \t]*(?:[\r\n#,\]}]|\\[nr]|$)|[:"'` + "`])")
	// openQuote matches the start of a key or a value in quotes, at the end of a text.
	openQuote = regexp.MustCompile(`(?:(?::|^\s*-) +|[\[{,] *|^\s*)(["'])[\w./-]*$`)
)

// repairsInQuotes closes the quotes that the cursor is in, and tries what is in them as a key.
func repairsInQuotes(source string, cursor int, line string) []Repair {
	quote := openQuote.FindStringSubmatch(line)
	if quote == nil {
		return nil
	}
	end := endOfToken(source, cursor, quote[1])
	return []Repair{end.followedBy("", source), end.followedBy(": 0", source)}
}

// openInFlow gives the closers of the brackets that a line of YAML has opened.
func openInFlow(line string) (closers string) {
	for _, c := range []byte(line) {
		switch {
		case c == '[' || c == '{':
			closers = string(closerOf[c]) + closers
		case closers != "" && c == closers[0]:
			closers = closers[1:]
		}
	}
	return closers
}
