package python

import (
	"path/filepath"
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/walk"
)

type layout struct{}

func (layout) FindSDK(folder string) lang.InstalledSDK {
	for _, environment := range environments(folder) {
		onWindows := filepath.Join(environment, "Lib", "site-packages")
		for _, packages := range append(walk.Glob(environment, "lib/python*/site-packages"), onWindows) {
			for _, info := range walk.Glob(packages, "pulumi_kubernetes-*.dist-info") {
				version := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(info), "pulumi_kubernetes-"), ".dist-info")
				return lang.InstalledSDK{Folder: filepath.Join(packages, "pulumi_kubernetes"), Version: version, Manifest: info, Registries: "__init__.py"}
			}
		}
	}
	return lang.InstalledSDK{}
}

// requirement matches the SDK's versions in requirements.txt, in both sorts of pyproject.toml, and in a Pipfile.
var requirement = regexp.MustCompile(`(?im)^[^#\n]*\bpulumi[-_]kubernetes["'\s(]*([<>=~!][<>=~!^"'\s\d.,*]*)`)

func (layout) OldestSDK(folder string) string {
	const maxSize = 1 << 20
	lists := []string{"requirements.txt", "pyproject.toml", "Pipfile"}
	nearest := walk.Nearest(folder, lists...)
	if nearest == "" {
		return ""
	}
	for _, name := range lists {
		source, _ := walk.ReadText(filepath.Join(filepath.Dir(nearest), name), maxSize) // one that cannot be read names no version
		if match := requirement.FindStringSubmatch(source); match != nil {
			return lang.LowestVersion(match[1])
		}
	}
	return ""
}

var partOfSDK = regexp.MustCompile(`/pulumi_kubernetes(/__init__\.py|-[^/]+\.dist-info)?$`)

func (layout) IsPartOfSDK(path string) bool { return partOfSDK.MatchString(filepath.ToSlash(path)) }

func (layout) MainOf(folder, named, _ string) string {
	if filepath.Ext(named) != ".py" {
		named = filepath.Join(named, "__main__.py")
	}
	return walk.Absolute(folder, named)
}
