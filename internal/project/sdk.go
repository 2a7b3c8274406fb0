package project

import (
	"regexp"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

var quotedToken = regexp.MustCompile(`["'](kubernetes:[\w./-]+:\w+)["']`)

// findSDK looks for the SDK of a language or, for what is no program, of any.
func findSDK(folder string, language *lang.Language) lang.InstalledSDK {
	if language != nil && language.Layout != nil {
		return language.Layout.FindSDK(folder)
	}
	for _, other := range slices.Backward(languages.All) {
		if found := other.Layout.FindSDK(folder); found.Folder != "" {
			return found
		}
	}
	return lang.InstalledSDK{}
}

// OldestSDK is the lowest version that the project allows, where none is installed. It is empty otherwise.
func (p *Project) OldestSDK() string {
	if p.SDK.Folder != "" || p.language == nil || p.language.Layout == nil {
		return ""
	}
	return p.language.Layout.OldestSDK(p.Folder)
}

func isPartOfSDK(path string) bool {
	return slices.ContainsFunc(languages.All, func(language *lang.Language) bool { return language.Layout.IsPartOfSDK(path) })
}

// readSDK lists an SDK's classes from the files in which it registers their types.
func readSDK(sdk lang.InstalledSDK) *index.SDK {
	var tokens []string
	for _, path := range walk.Glob(sdk.Folder, sdk.Registries) {
		data, _ := walk.Read(path, syntax.MaxFileSize) // what cannot be read names no class
		for _, match := range quotedToken.FindAllSubmatch(data, -1) {
			tokens = append(tokens, string(match[1]))
		}
	}
	return index.NewSDK(tokens)
}
