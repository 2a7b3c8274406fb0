package yaml

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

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
func explain(source string, err error) (line int, message string) {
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
	return line, err.Error()[len(match[0]):]
}

// fail notes why the library refuses a document.
func (d *document) fail(source string, err error) {
	if noContent.MatchString(source) {
		return
	}
	line, message := explain(source, err)
	start := d.lines[max(0, min(line, len(d.lines))-1)]
	content, _, _ := strings.Cut(string(d.text[start:]), "\n")
	d.failure = &Failure{Span: d.span(start+indentOf(content), start+len(content)), Message: message}
	if strings.Contains(message, "exceeded max depth") { // both parsers have the same
		d.failure.Message, d.failure.IsLimit = "nested deeper than the limit of 10,000 levels", true
	}
}
