package pull

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry"
	orasremote "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"pulumi-k8s-ls/internal/remote"
	"pulumi-k8s-ls/internal/walk"
)

// chartMediaTypes has the one that Helm wrote before 3.7, too.
var chartMediaTypes = []string{"application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip"}

// fromRegistry leaves the digests to oras, which verifies all that it reads.
func (c *Client) fromRegistry(ctx context.Context, wanted remote.Chart) ([]byte, error) {
	repository, err := c.repository(wanted)
	if err != nil {
		return nil, err
	}
	tag, err := tagOf(ctx, repository, wanted)
	if err != nil {
		return nil, explained(err)
	}
	_, encoded, err := oras.FetchBytes(ctx, repository, tag, oras.DefaultFetchBytesOptions)
	if err != nil {
		return nil, explained(err)
	}
	var manifest ocispec.Manifest
	if err := json.Unmarshal(encoded, &manifest); err != nil {
		return nil, fmt.Errorf("its manifest cannot be read: %w", err)
	}
	for _, layer := range manifest.Layers {
		if !slices.Contains(chartMediaTypes, layer.MediaType) {
			continue
		}
		if layer.Size > MaxChartSize {
			return nil, walk.TooLarge(MaxChartSize)
		}
		archive, err := content.FetchAll(ctx, repository, layer)
		return archive, explained(err)
	}
	return nil, errors.New("it is no Helm chart")
}

// repository has Helm's logins, and Docker's where Helm has none, as Helm itself does.
func (c *Client) repository(wanted remote.Chart) (*orasremote.Repository, error) {
	repository, err := orasremote.NewRepository(strings.TrimPrefix(wanted.Repository, "oci://") + "/" + wanted.Name)
	if err != nil {
		return nil, err
	}
	var logins credentials.Store
	if logins, err = credentials.NewStore(remote.RegistryLogins(), credentials.StoreOptions{}); err != nil {
		return nil, fmt.Errorf("cannot read Helm's logins: %w", err)
	}
	if docker, err := credentials.NewStoreFromDocker(credentials.StoreOptions{}); err == nil {
		logins = credentials.NewStoreWithFallbacks(logins, docker)
	}
	repository.PlainHTTP = c.PlainHTTP
	repository.Client = &auth.Client{Cache: auth.NewCache(), Credential: credentials.Credential(logins)}
	return repository, nil
}

// tagOf writes a version's "+" as "_", as Helm does, since no tag may hold one.
func tagOf(ctx context.Context, repository *orasremote.Repository, wanted remote.Chart) (string, error) {
	if wanted.IsPinned() {
		return strings.ReplaceAll(wanted.Version, "+", "_"), nil
	}
	tags, err := registry.Tags(ctx, repository)
	if err != nil {
		return "", err
	}
	var versions []string
	for _, tag := range tags {
		version := strings.ReplaceAll(tag, "_", "+")
		if _, err := semver.StrictNewVersion(version); err == nil || version == wanted.Version { // a build's number is none
			versions = append(versions, version)
		}
	}
	version, err := choose(wanted.Version, versions)
	return strings.ReplaceAll(version, "+", "_"), err
}

func explained(err error) error {
	switch {
	case errors.Is(err, errdef.ErrNotFound):
		return errors.New("the registry has no such chart or version")
	case errors.Is(err, auth.ErrBasicCredentialNotFound):
		return errors.New("the registry wants a login; run helm registry login")
	case errors.Is(err, http.ErrSchemeMismatch):
		return errors.New("the registry speaks HTTP without TLS; allow that with --plain-http")
	}
	return cause(err)
}
