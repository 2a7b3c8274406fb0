package yaml

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/text"
)

// Failure is the reason why a document cannot be read, and its place in the statement.
type Failure struct {
	Span    text.Span
	Message string
	// IsLimit means that the text may well be YAML.
	IsLimit bool
}

var (
	errorLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	// noContent is what may stand before a file's first document.
	noContent = regexp.MustCompile(`\A(?:[ \t]*(?:[%#].*)?\n?)*\z`)
)

// explain gives the line and the message of the library's error. For what is meant as JSON, that language's parser knows them better.
func (d *document) explain(source string, err error) (line int, message string) {
	if strings.HasPrefix(strings.TrimSpace(source), "{") {
		if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(source), new(any))); ok {
			return 1 + strings.Count(source[:max(0, broken.Offset-1)], "\n"), broken.Error()
		}
	}
	match := errorLine.FindStringSubmatch(err.Error())
	if match == nil {
		return 1, err.Error()
	}
	line, _ = strconv.Atoi(match[1])
	if d.grammar.IsData() { // the failure of a program's string is not shown
		line = culprit(source, line, err)
	}
	return line, err.Error()[len(match[0]):]
}

// culprit is the first line, from a given one on, after which a text already has its error. The library
// names the line that starts the enclosing block, which may be far above.
func culprit(source string, from int, err error) int {
	lines := slices.Collect(strings.Lines(source))
	from = max(1, min(from, len(lines)))
	return from + sort.Search(len(lines)-from, func(further int) bool {
		failure := yaml.Unmarshal([]byte(strings.Join(lines[:from+further], "")), new(yaml.Node))
		return failure != nil && failure.Error() == err.Error()
	})
}

// fail notes why the library refuses a document.
func (d *document) fail(source string, err error) {
	if noContent.MatchString(source) {
		return
	}
	line, message := d.explain(source, err)
	start := d.lines[max(0, min(line, len(d.lines))-1)]
	content, _, _ := strings.Cut(string(d.text[start:]), "\n")
	d.failure = &Failure{Span: d.span(start+indentOf(content), start+len(content)), Message: message}
	if strings.Contains(message, "exceeded max depth") { // both parsers have the same
		d.failure.Message, d.failure.IsLimit = "nested deeper than the limit of 10,000 levels", true
	}
}
