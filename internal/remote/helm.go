package remote

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/internal/walk"
)

// This file reads what the user has given Helm, from where Helm keeps it.

// helmFolder takes the name of one of Helm's folders, and where that lies on macOS, on Windows and elsewhere.
func helmFolder(name, onMac, onWindows, elsewhere string) string {
	if own := os.Getenv("HELM_" + name + "_HOME"); own != "" {
		return own
	}
	home, _ := os.UserHomeDir() // without one, nothing is found
	usual := map[string]string{"darwin": filepath.Join(home, "Library", onMac), "windows": os.Getenv(onWindows)}[runtime.GOOS]
	return filepath.Join(cmp.Or(os.Getenv("XDG_"+name+"_HOME"), usual, filepath.Join(home, elsewhere)), "helm")
}

func helmConfig() string { return helmFolder("CONFIG", "Preferences", "APPDATA", ".config") }

func helmCache(variable, folder string) string {
	return cmp.Or(os.Getenv(variable), filepath.Join(helmFolder("CACHE", "Caches", "TEMP", ".cache"), folder))
}

// InHelmsCache is where Helm 3 keeps the archive of a chart that it has installed. It is empty for one without a plain name.
func InHelmsCache(chart Chart) string {
	name := chart.Name + "-" + chart.Version + ".tgz"
	if chart.Repository == "" || strings.ContainsAny(name, `/\`) {
		return ""
	}
	return filepath.Join(helmCache("HELM_REPOSITORY_CACHE", "repository"), name)
}

// HelmsContent is the folder in which Helm 4 keeps such archives, under their digests.
func HelmsContent() string { return helmCache("HELM_CONTENT_CACHE", "content") }

// RegistryLogins is the file that `helm registry login` writes.
func RegistryLogins() string {
	return cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), filepath.Join(helmConfig(), "registry", "config.json"))
}

// Repository is an entry that `helm repo add` has made.
type Repository struct {
	Name, URL          string
	Username, Password string
	// PassCredentials means that the login also goes to other hosts that the repository's index names.
	PassCredentials           bool `json:"pass_credentials_all"`
	CAFile, CertFile, KeyFile string
}

// Repositories lists those that the user has added. A file that cannot be read has none.
func Repositories() []Repository {
	var file struct{ Repositories []Repository }
	data, err := walk.Read(cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), filepath.Join(helmConfig(), "repositories.yaml")), 1<<20)
	if err != nil || yaml.Unmarshal(data, &file) != nil {
		return nil
	}
	return file.Repositories
}

// Resolve gives a chart that a program names its repository's URL. It reports false for an alias that Helm does not know here.
func Resolve(repository, name, version string) (Chart, bool) {
	if alias, rest, hasAlias := strings.Cut(name, "/"); repository == "" && hasAlias && !strings.Contains(name, "://") {
		repository, name = alias, rest
	}
	chart := Chart{strings.TrimRight(repository, "/"), name, version}
	if strings.Contains(repository+name, "://") {
		return chart, true
	}
	known := Repositories()
	i := slices.IndexFunc(known, func(r Repository) bool { return r.Name == repository })
	if i >= 0 {
		chart.Repository, chart.Name = strings.TrimRight(known[i].URL, "/"), strings.TrimPrefix(name, repository+"/")
	}
	return chart, i >= 0
}
