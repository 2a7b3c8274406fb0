package typescript

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/walk"
)

type layout struct{}

// packageFacts is what the layout needs of a package.json.
type packageFacts struct {
	Version                       string
	Main, Exports                 any
	Dependencies, DevDependencies map[string]any
}

func readPackage(manifest string) (facts packageFacts, err error) {
	const maxSize = 1 << 20
	source, err := walk.ReadText(manifest, maxSize)
	if err == nil {
		err = json.Unmarshal([]byte(source), &facts)
	}
	return facts, err
}

func (layout) FindSDK(folder string) lang.InstalledSDK {
	manifest := walk.Nearest(folder, filepath.Join("node_modules", "@pulumi", "kubernetes", "package.json"))
	installed, err := readPackage(manifest)
	if err != nil { // a package that cannot be read is none
		return lang.InstalledSDK{}
	}
	return lang.InstalledSDK{Folder: filepath.Dir(manifest), Version: installed.Version, Manifest: manifest, Registries: "*/*/index.js"}
}

func (layout) OldestSDK(folder string) string {
	own, _ := readPackage(walk.Nearest(folder, "package.json")) // one that cannot be read names no version
	for _, listed := range []map[string]any{own.Dependencies, own.DevDependencies} {
		versions, isListed := listed[sdk.Kubernetes].(string)
		if isAddress := strings.ContainsAny(versions, ":/"); isListed && !isAddress {
			return lang.LowestVersion(versions)
		}
	}
	return ""
}

var partOfSDK = regexp.MustCompile(`/node_modules(/@pulumi)?$|/@pulumi/kubernetes(/package\.json|/[^/]+/[^/]+/index\.js)?$`)

func (layout) IsPartOfSDK(path string) bool { return partOfSDK.MatchString(filepath.ToSlash(path)) }

// MainOf takes no named file of JavaScript, which is mostly what the source was compiled to.
func (layout) MainOf(folder, named, extension string) string {
	start := walk.Absolute(folder, named)
	if filepath.Ext(named) == ".ts" {
		return start
	}
	own, _ := readPackage(filepath.Join(start, "package.json")) // one that cannot be read names no file
	if own.Main != nil || own.Exports != nil {
		return ""
	}
	return filepath.Join(start, "index"+extension)
}
