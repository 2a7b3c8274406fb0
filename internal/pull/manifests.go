package pull

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/remote"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// MaxManifestSize bounds a manifest, and each file of an operator's CRDs.
const MaxManifestSize = syntax.MaxFileSize

type manifestItem string

func (m manifestItem) String() string { return string(m) }

func (m manifestItem) place(cache remote.Cache) string { return cache.Manifest(string(m)) }

func (m manifestItem) isKeptAt(string) bool { return false }

func (m manifestItem) fetch(ctx context.Context, _ *Client) ([]byte, error) {
	content, err := get(ctx, string(m), remote.Repository{}, MaxManifestSize)
	if err != nil {
		return nil, err
	}
	source, _ := text.Decode(content) // what is no text names no kind
	switch {
	case strings.HasPrefix(http.DetectContentType(content), "text/html"):
		return nil, errors.New("it is a web page, and no manifest")
	case !strings.Contains(source, "apiVersion") || !strings.Contains(source, "kind"):
		return nil, errors.New("it names no apiVersion and kind, so it is no manifest")
	}
	return content, nil
}

// crdsItem is the CRDs of an operator's release, from its maker's repository.
type crdsItem struct{ *index.Installed }

func (c crdsItem) String() string {
	return "the CRDs of " + c.Operator + " " + c.Release.Minor().String()
}

func (c crdsItem) place(cache remote.Cache) string { return cache.CRDs(c.Installed) }

func (c crdsItem) isKeptAt(path string) bool { return walk.Exists(path) }

func (c crdsItem) fetch(ctx context.Context, client *Client) ([]byte, error) {
	return client.fromGitHub(ctx, c.CRDFiles())
}

// fromGitHub joins some files into one of several documents.
func (c *Client) fromGitHub(ctx context.Context, files []index.CRDFile) ([]byte, error) {
	var documents []byte
	for _, file := range files {
		content, err := get(ctx, strings.TrimRight(c.GitHub, "/")+"/"+file.Path, remote.Repository{}, MaxManifestSize)
		if err != nil {
			return nil, err
		}
		if blobHash(content) != file.Blob {
			return nil, fmt.Errorf("%s is not the file that the release was tagged with", file.Path)
		}
		documents = fmt.Appendf(documents, "%s\n---\n", content)
	}
	return documents, nil
}

// blobHash is git's name for a content.
func blobHash(content []byte) string {
	hash := sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))
	return hex.EncodeToString(hash[:])
}
