package pull

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"pulumi-k8s-ls/internal/remote"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/source/document"
)

// The limits of a download, in bytes.
const (
	MaxChartSize = 20 << 20
	MaxIndexSize = 100 << 20
)

type chartItem struct{ remote.Chart }

func (c chartItem) place(cache remote.Cache) string { return cache.Chart(c.Chart) }

func (c chartItem) isKeptAt(path string) bool {
	if c.Repository == "" || !c.IsPinned() {
		return false
	}
	_, err := chart.Read(path)
	return err == nil
}

func (c chartItem) fetch(ctx context.Context, client *Client) (archive []byte, err error) {
	switch {
	case c.Repository == "":
		archive, err = getArchive(ctx, c.Name, loginFor(c.Name))
	case strings.HasPrefix(c.Repository, "oci://"):
		archive, err = client.fromRegistry(ctx, c.Chart)
	default:
		archive, err = client.fromRepository(ctx, c.Chart)
	}
	if err == nil {
		_, err = chart.ReadArchive(archive)
	}
	return archive, err
}

// loginFor is the nearest of Helm's repositories that a URL lies under, if any. Of two at one URL it is one with a login.
func loginFor(address string) (nearest remote.Repository) {
	for _, known := range remote.Repositories() {
		known.URL = strings.TrimRight(known.URL, "/")
		isNearer := len(known.URL) > len(nearest.URL) || known.URL == nearest.URL && nearest.Username == ""
		if isNearer && strings.HasPrefix(address+"/", known.URL+"/") {
			nearest = known
		}
	}
	return nearest
}

type repositoryIndex struct {
	Entries map[string][]struct {
		Version, Digest string
		URLs            []string
	}
}

func (c *Client) indexOf(ctx context.Context, repository string) (*repositoryIndex, error) {
	if known := c.indexes[repository]; known != nil {
		return known, nil
	}
	address, err := resolve(repository, "index.yaml")
	if err != nil {
		return nil, err
	}
	content, err := get(ctx, address, loginFor(repository), MaxIndexSize)
	if errors.Is(err, errNoLogin) {
		return nil, fmt.Errorf("%w; give one to helm repo add", err)
	}
	if err != nil {
		return nil, err
	}
	index := &repositoryIndex{}
	root, _ := document.Parse(content) // what does not parse has no root
	if root == nil || root.Decode(index) != nil || index.Entries == nil {
		return nil, errors.New("its index.yaml is not that of a chart repository")
	}
	if c.indexes == nil {
		c.indexes = map[string]*repositoryIndex{}
	}
	c.indexes[repository] = index
	return index, nil
}

func (c *Client) fromRepository(ctx context.Context, wanted remote.Chart) ([]byte, error) {
	index, err := c.indexOf(ctx, wanted.Repository)
	if err != nil {
		return nil, err
	}
	entries := index.Entries[wanted.Name]
	if entries == nil {
		return nil, errors.New("the repository has no chart of that name")
	}
	var versions []string
	for _, entry := range entries {
		versions = append(versions, entry.Version)
	}
	version, err := choose(wanted.Version, versions)
	if err != nil {
		return nil, err
	}
	entry := entries[slices.Index(versions, version)]
	if len(entry.URLs) == 0 {
		return nil, errors.New("the repository's index gives no URL for it")
	}
	address, err := resolve(wanted.Repository, entry.URLs[0])
	if err != nil {
		return nil, err
	}
	if reference, isInRegistry := chart.ParseReference(address); isInRegistry {
		return c.fromRegistry(ctx, remote.Chart{Repository: reference.Repository, Name: reference.Name, Version: cmp.Or(reference.Tag, version)})
	}
	archive, err := getArchive(ctx, address, loginFor(wanted.Repository))
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(archive)
	if stated := strings.TrimPrefix(entry.Digest, "sha256:"); stated != "" && stated != hex.EncodeToString(digest[:]) {
		return nil, errors.New("the archive does not have the digest that the repository's index gives")
	}
	return archive, nil
}

// resolve is the URL of a file in a repository. A relative one keeps the repository's query, which may hold a signature.
func resolve(repository, reference string) (string, error) {
	base, err := url.Parse(repository)
	if err != nil {
		return "", cause(err)
	}
	target, err := url.Parse(reference)
	if err != nil {
		return "", cause(err)
	}
	if !target.IsAbs() {
		target = base.JoinPath("/").ResolveReference(target)
		if target.Host == base.Host {
			target.RawQuery = cmp.Or(target.RawQuery, base.RawQuery)
		}
	}
	return target.String(), nil
}

// choose picks as Helm does: the version as written, or else the newest in a range. No range has prereleases unless it names one.
func choose(wanted string, versions []string) (string, error) {
	if slices.Contains(versions, wanted) {
		return wanted, nil
	}
	constraint, err := semver.NewConstraint(cmp.Or(wanted, "*"))
	if err != nil {
		return "", fmt.Errorf("%q is no version, and no range of versions", wanted)
	}
	var newest *semver.Version
	for _, written := range versions {
		version, err := semver.NewVersion(written)
		if err == nil && constraint.Check(version) && (newest == nil || version.GreaterThan(newest)) {
			newest = version
		}
	}
	if newest == nil {
		return "", errors.New("the repository has no such version")
	}
	return newest.Original(), nil
}
