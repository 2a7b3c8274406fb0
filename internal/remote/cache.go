// Package remote says where the charts, manifests and CRDs that lie outside a project are kept on this machine.
// It contacts nothing: internal/pull does that.
package remote

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"

	"pulumi-k8s-ls/index"
)

// Chart names a chart outside the project.
type Chart struct {
	// Repository is a URL, or empty if Name is that of the archive.
	Repository, Name string
	// Version may be a range, a digest in a registry, or empty for the newest.
	Version string
}

func (c Chart) String() string {
	return strings.TrimSpace(strings.TrimPrefix(c.Repository+"/"+c.Name, "/") + " " + c.Version)
}

// IsPinned reports whether the version is one version, and no range.
func (c Chart) IsPinned() bool {
	_, err := semver.StrictNewVersion(strings.TrimPrefix(c.Version, "v"))
	return err == nil || strings.HasPrefix(c.Version, "sha256:")
}

// Cache is the folder that `pull` writes. No name from a program or a server is part of a path in it.
type Cache string

// UserCache is empty if the user has no cache folder.
func UserCache() Cache {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Cache(filepath.Join(folder, "pulumi-k8s-ls", "pulled"))
}

func (c Cache) path(sort, name, extension string) string {
	if c == "" {
		return ""
	}
	const length = 16
	digest := sha256.Sum256([]byte(name))
	return filepath.Join(string(c), sort, hex.EncodeToString(digest[:length])+extension)
}

// Chart is where a chart's archive is kept.
func (c Cache) Chart(chart Chart) string { return c.path("charts", chart.String(), ".tgz") }

// Manifest is where the content of a URL is kept.
func (c Cache) Manifest(url string) string { return c.path("manifests", url, ".yaml") }

// CRDs is where those of an operator's release are kept. It is empty if the catalogue does not know where they come from.
func (c Cache) CRDs(installed *index.Installed) string {
	files := installed.CRDFiles()
	if files == nil {
		return ""
	}
	var blobs strings.Builder
	for _, file := range files {
		blobs.WriteString(file.Blob)
	}
	return c.path("crds", blobs.String(), ".yaml")
}
