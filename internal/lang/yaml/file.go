package yaml

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Language is that of a whole file of YAML or JSON. It has no code, and so no modules and no SDK.
var Language = &lang.Language{
	Name:       "YAML",
	Extensions: []string{".yaml", ".yml", ".json"},
	Grammar:    &syntax.Grammar{Documents: cutDocuments, Comment: "#"},
	Spelling:   &edit.Spelling{True: "true", False: "false"},
}

var documentStart = regexp.MustCompile(`(?m)^---(?:\s|$)`)

func cutDocuments(source string) []string {
	var documents []string
	start := 0
	for _, match := range documentStart.FindAllStringIndex(text.WithLineFeeds(source), -1) {
		if match[0] > start {
			documents = append(documents, source[start:match[0]])
			start = match[0]
		}
	}
	return append(documents, source[start:])
}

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
	// jsonEscape is what JSON has, and the YAML library does not.
	jsonEscape = regexp.MustCompile(`\\(?:/|u[dD][89a-fA-F]..|.)`)
)

func isJSON(source string) bool {
	return strings.HasPrefix(strings.TrimSpace(source), "{") && json.Valid([]byte(source))
}

// withYAMLEscapes respells a JSON text's own escapes, without moving anything. Strings with escapes are never judged.
func withYAMLEscapes(source string) string {
	return jsonEscape.ReplaceAllStringFunc(source, func(escape string) string {
		switch {
		case escape == `\/`:
			return `\\`
		case len(escape) > len(`\n`):
			return `\ufffd`
		}
		return escape
	})
}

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
