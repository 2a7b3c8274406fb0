package yaml

import (
	"regexp"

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
	if objects := cutJSONStream(source); objects != nil {
		return objects
	}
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
