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
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

func readCRDs(path string) (definitions []index.Definition, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			definitions, err = nil, fmt.Errorf("internal error: %v", cause)
		}
	}()
	source, err := walk.ReadText(path, maxDataSize)
	if err != nil {
		return nil, err
	}
	if language := languages.ByPath(path); language != nil {
		definitions = declaredKinds(language, path, source)
	} else if strings.Contains(source, crdfile.Marker) {
		definitions, err = crdfile.Read([]byte(source))
	}
	for i := range definitions {
		definitions[i].File = path
	}
	return definitions, err
}

// declaredKinds lists the custom kinds that a program defines. One that is beyond a limit defines none.
func declaredKinds(language *lang.Language, path, source string) []index.Definition {
	if lang.IsGenerated(source) {
		return generatedKinds(source)
	}
	if len(source) > syntax.MaxFileSize || !strings.Contains(source, crdfile.Marker) {
		return nil
	}
	file, err := language.Parse(path, source, nil)
	if err != nil {
		return nil
	}
	return resource.Find(index.New(index.Sources{}), resource.Alone(file)).Declared()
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
		if ok && !isVariant(pair, source) && isCustomGroup(builtIn, pair.Group()) {
			line := text.LineNumber(source, match[2])
			definitions = append(definitions, index.Definition{Pair: pair, Partial: true, IsGenerated: true, Line: line})
		}
	}
	return definitions
}

func isCustomGroup(builtIn *index.Index, group string) bool {
	return strings.Contains(group, ".") && group != "helm.sh" && !builtIn.IsBuiltInGroup(group)
}

var listItems = regexp.MustCompile(`\[["']items["']\] =`)

// isVariant tells the Patch and the List that come with each kind from a kind such as PrefixList.
func isVariant(pair index.Pair, source string) bool {
	return strings.HasSuffix(pair.Kind, "Patch") || strings.HasSuffix(pair.Kind, "List") && listItems.MatchString(source)
}
