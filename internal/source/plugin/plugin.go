// Package plugin gets the schema of one version of the Kubernetes provider from what Pulumi has already installed.
// It never downloads anything.
package plugin

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/atomicfile"
	"pulumi-k8s-ls/internal/source/providerschema"
	"pulumi-k8s-ls/internal/walk"
)

// ErrNotInstalled means that Pulumi has neither the version's schema nor its plugin.
var ErrNotInstalled = errors.New("not installed")

const maxSchemaSize = 128 << 20

// semanticVersion keeps a version, which comes from the workspace, from steering a path.
var semanticVersion = regexp.MustCompile(`^\d{1,4}\.\d{1,4}\.\d{1,4}(-[0-9A-Za-z]+([.-][0-9A-Za-z]+)*)?(\+[0-9A-Za-z]+)?$`)

// Load finds a version's schema: in this program's cache, in Pulumi's, or by asking the plugin.
func Load(version string) (*index.Provider, error) {
	home := pulumiHome()
	if !mayBeInstalled(home, version) {
		return nil, ErrNotInstalled
	}
	cache := cacheFile(home, version)
	if provider := readCache(cache); provider != nil {
		return provider, nil
	}
	encoded, err := fromPulumi(home, version)
	if err != nil {
		return nil, err
	}
	defer debug.FreeOSMemory() // decoding took several times what is kept
	if cache != "" && os.MkdirAll(filepath.Dir(cache), 0o755) == nil {
		_ = atomicfile.Write(cache, append(checksum(encoded), encoded...)) // without a cache, the next start is only slower
	}
	return index.DecodeProvider(encoded)
}

func mayBeInstalled(home, version string) bool {
	return semanticVersion.MatchString(version) && filepath.IsAbs(home)
}

func pulumiHome() string {
	user, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("PULUMI_HOME"), filepath.Join(user, ".pulumi"))
}

// installation is where Pulumi keeps one version. Unfinished is there while it installs the plugin.
type installation struct{ schema, program, unfinished string }

func installationOf(home, version string) installation {
	folder := filepath.Join(home, "plugins", "resource-kubernetes-v"+version)
	program := filepath.Join(folder, "pulumi-resource-kubernetes")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	return installation{filepath.Join(home, "schemas", "kubernetes-"+version+".json"), program, folder + ".partial"}
}

// Paths lists the files whose coming or going may change what Load gives.
func Paths(version string) []string {
	home := pulumiHome()
	if !mayBeInstalled(home, version) {
		return nil
	}
	installed := installationOf(home, version)
	return []string{installed.schema, installed.program, installed.unfinished}
}

func fromPulumi(home, version string) ([]byte, error) {
	installed, failure := installationOf(home, version), ErrNotInstalled
	if walk.Exists(installed.schema) {
		encoded, err := encodeFrom(installed.schema, version, readSaved)
		if err == nil {
			return encoded, nil
		}
		failure = err
	}
	if !walk.Exists(installed.program) || walk.Exists(installed.unfinished) {
		return nil, failure
	}
	return encodeFrom(installed.program, version, askForSchema)
}

func readSaved(path string) ([]byte, error) { return walk.Read(path, maxSchemaSize) }

// encodeFrom gets a schema from a file or a plugin. Its errors name the path.
func encodeFrom(path, version string, get func(path string) ([]byte, error)) ([]byte, error) {
	data, err := get(path)
	if err == nil {
		data, err = providerschema.Encode(data, fmt.Sprintf("provider %s, from %s", version, path))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// cacheFile is empty if the user has no cache folder. The 1 in its name is the format's version.
func cacheFile(home, version string) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "pulumi-k8s-ls", fmt.Sprintf("provider-1-%s-%s.jsonl", version, checksum([]byte(home))[:8]))
}

// checksum is the first line of a cache file.
func checksum(data []byte) []byte {
	sum := sha256.Sum256(data)
	return []byte(hex.EncodeToString(sum[:]) + "\n")
}

// readCache returns nil for a file that is absent or damaged, so that it is made anew.
func readCache(path string) *index.Provider {
	data, _ := walk.Read(path, maxSchemaSize)
	_, encoded, _ := bytes.Cut(data, []byte("\n"))
	if !bytes.HasPrefix(data, checksum(encoded)) {
		return nil
	}
	provider, _ := index.DecodeProvider(encoded)
	return provider
}
