package project

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/python"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

// SDK is an installed Pulumi Kubernetes SDK. The zero value is none.
type SDK struct {
	Folder, Version string
	// manifest changes when another version is installed, and registries match the files that list the types.
	manifest   string
	registries []string
}

// partOfSDK matches the files that are read of one, and the folders that come and go with it.
var partOfSDK = regexp.MustCompile(`/node_modules(/@pulumi)?$|/@pulumi/kubernetes(/package\.json|/[^/]+/[^/]+/index\.js)?$|` +
	`/pulumi_kubernetes(/__init__\.py|-[^/]+\.dist-info)?$`)

// findSDK looks for the SDK of a language or, without one, of either.
func (w *Workspace) findSDK(folder string, language *lang.Language) SDK {
	if language == python.Language {
		return w.findPythonSDK(folder)
	}
	if sdk := w.findNodeSDK(folder); sdk.Folder != "" || language != nil {
		return sdk
	}
	return w.findPythonSDK(folder)
}

func (w *Workspace) findNodeSDK(folder string) SDK {
	manifest := nearest(folder, filepath.Join("node_modules", "@pulumi", "kubernetes", "package.json"))
	if manifest == "" {
		return SDK{}
	}
	sdk, _ := w.nodeSDKs.load(manifest, readNodeSDK) // a package that cannot be read is none
	return sdk
}

func readNodeSDK(manifest string) (SDK, error) {
	data, err := walk.Read(manifest, 1<<20)
	if err != nil {
		return SDK{}, err
	}
	var installed struct{ Version string }
	if err := json.Unmarshal(data, &installed); err != nil {
		return SDK{}, err
	}
	return SDK{
		Folder: filepath.Dir(manifest), Version: installed.Version,
		manifest: manifest, registries: []string{"*/*/index.js"},
	}, nil
}

func (w *Workspace) findPythonSDK(folder string) SDK {
	for _, environment := range w.environments(folder) {
		onWindows := filepath.Join(environment, "Lib", "site-packages")
		for _, packages := range append(glob(environment, "lib/python*/site-packages"), onWindows) {
			for _, info := range glob(packages, "pulumi_kubernetes-*.dist-info") {
				version := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(info), "pulumi_kubernetes-"), ".dist-info")
				return SDK{
					Folder: filepath.Join(packages, "pulumi_kubernetes"), Version: version,
					manifest: info, registries: []string{"__init__.py"},
				}
			}
		}
	}
	return SDK{}
}

// glob matches below a folder whose own name may hold any character.
func glob(folder, pattern string) []string {
	matches, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are constants
	for i, match := range matches {
		matches[i] = filepath.Join(folder, filepath.FromSlash(match))
	}
	return matches
}

var quotedToken = regexp.MustCompile(`["'](kubernetes:[\w./-]+:\w+)["']`)

// read lists the SDK's classes from the files in which it registers their types.
func (s SDK) read() *index.SDK {
	var tokens []string
	for _, pattern := range s.registries {
		for _, path := range glob(s.Folder, pattern) {
			data, _ := walk.Read(path, syntax.MaxFileSize) // what cannot be read names no class
			for _, match := range quotedToken.FindAllSubmatch(data, -1) {
				tokens = append(tokens, string(match[1]))
			}
		}
	}
	return index.NewSDK(tokens)
}
