package typescript

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/text"
)

// modules finds what Node and tsc would, apart from installed packages.
type modules struct{}

func (modules) IsLikeEntry(path, source string) bool {
	return strings.HasPrefix(filepath.Base(path), "index.") && !strings.Contains(source, "export")
}

func (modules) Submodule(lang.Disk, string, string) string { return "" }

func (modules) Specifiers(source string) []string {
	var specifiers []string
	for _, keyword := range []string{"from", "import", "require"} {
		for before, rest, found := strings.Cut(source, keyword); found; before, rest, found = strings.Cut(rest, keyword) {
			if keyword != "from" && startsName(before) && computedArgument.MatchString(rest) {
				specifiers = append(specifiers, lang.AnyModule)
			}
			quoted := strings.TrimLeft(rest, " \t\r\n(")
			if quoted == "" || !strings.ContainsAny(quoted[:1], "\"'`") {
				continue
			}
			if end := strings.IndexAny(quoted[1:], quoted[:1]+"\n"); end > 0 {
				specifiers = append(specifiers, quoted[1:1+end])
			}
		}
	}
	return specifiers
}

// computedArgument matches the start of a call whose argument is no plain string.
var computedArgument = regexp.MustCompile(`^\(\s*(?:[\w$.]+\s*[)(\[+,]|"[^"\n]*"\s*\+|'[^'\n]*'\s*\+|` + "`[^`]*\\$\\{)")

// startsName reports whether a word after some code is a name of its own, and no member.
func startsName(before string) bool {
	return !strings.HasSuffix(before, ".") && !text.EndsInWord(before)
}

func (modules) Resolve(disk lang.Disk, from, specifier string) string {
	switch name, _ := splitPackage(specifier); {
	case (name == "." || name == "..") && namesFolder(specifier):
		return entryOf(disk, filepath.Join(from, filepath.FromSlash(specifier)), "")
	case name == "." || name == "..":
		return moduleAt(disk, filepath.Join(from, filepath.FromSlash(specifier)))
	case name == sdk.Pulumi || name == sdk.Kubernetes || strings.HasPrefix(name, "node:"):
		return ""
	}
	for _, path := range mappedPaths(disk, from, specifier) {
		if found := moduleAt(disk, path); found != "" {
			return found
		}
	}
	if strings.HasPrefix(specifier, "#") {
		return inOwnImports(disk, from, specifier)
	}
	return inLocalPackage(disk, from, specifier)
}

func namesFolder(specifier string) bool {
	last := specifier[strings.LastIndex(specifier, "/")+1:]
	return last == "" || last == "." || last == ".."
}

// splitPackage cuts a specifier after the package's name.
func splitPackage(specifier string) (name, rest string) {
	name, rest, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		var inScope string
		inScope, rest, _ = strings.Cut(rest, "/")
		name += "/" + inScope
	}
	return name, rest
}

var extensions = []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"}

func moduleAt(disk lang.Disk, path string) string {
	if found := fileAt(disk, path); found != "" {
		return found
	}
	return entryOf(disk, path, "")
}

// fileAt prefers TypeScript's source to what is compiled from it, since an import names the latter.
func fileAt(disk lang.Disk, path string) string {
	stem, candidates := path, extensions
	if written := filepath.Ext(path); slices.Contains(extensions, written) {
		stem = strings.TrimSuffix(strings.TrimSuffix(path, written), ".d")
		candidates = []string{strings.Replace(written, "js", "ts", 1), ".tsx", written}
	}
	for _, extension := range candidates {
		if disk.IsFile(stem + extension) {
			return stem + extension
		}
	}
	return ""
}

// decodeJSON fills what it can from JSON with comments. A text that is broken says nothing.
func decodeJSON(source string, into any) {
	_ = json.Unmarshal(jsonc.ToJSON([]byte(source)), into)
}
