package project

import (
	"fmt"
	"regexp"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/source/crdfile"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

func readCRDs(path string) (definitions []index.Definition, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			definitions, err = nil, fmt.Errorf("internal error: %v", cause)
		}
	}()
	source, err := walk.ReadText(path, maxDataSize)
	switch language := languages.ByPath(path); {
	case err != nil:
	case language != nil && lang.IsGenerated(source):
		definitions = generatedKinds(source)
	case !strings.Contains(source, crdfile.Marker):
	case language == nil:
		definitions, err = crdfile.Read([]byte(source))
	case len(source) <= syntax.MaxFileSize:
		if file, err := language.Parse(path, source, nil); err == nil {
			definitions = resource.Find(index.New(index.Sources{}), resource.Alone(file)).Declared()
		}
	}
	for i := range definitions {
		definitions[i].File = path
	}
	return definitions, err
}

// declaredToken matches where crd2pulumi's output gives a class its type, in either language.
var declaredToken = regexp.MustCompile(`(?:__pulumiType = |type_token\(|__init__\(\s*)["'](kubernetes:[^"'\s]+)["']`)

// generatedKinds lists the kinds in crd2pulumi's output. Their classes are typed, so only the names are wanted.
func generatedKinds(source string) []index.Definition {
	if !strings.Contains(source, index.TokenPrefix) {
		return nil
	}
	builtIn := index.New(index.Sources{})
	var definitions []index.Definition
	for _, match := range declaredToken.FindAllStringSubmatchIndex(source, -1) {
		token := source[match[2]:match[3]]
		pair, ok := index.TokenPair(strings.Clone(token))
		isVariant := strings.HasSuffix(pair.Kind, "Patch") || strings.HasSuffix(pair.Kind, "List")
		if ok && !isVariant && strings.Contains(pair.Group(), ".") && pair.Group() != "helm.sh" && !builtIn.IsBuiltInGroup(pair.Group()) {
			definitions = append(definitions, index.Definition{Pair: pair, Partial: true, Line: strings.Count(source[:match[2]], "\n") + 1})
		}
	}
	return definitions
}
