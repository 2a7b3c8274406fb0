// Package cluster asks a Kubernetes API server what it serves. No other part of the product contacts a cluster.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/snapshot"
)

// capture collects a snapshot. Its notes never quote an error, which could hold an address or a user's name.
type capture struct {
	client *discovery.DiscoveryClient
	kinds  map[index.Pair]index.Definition
	file   snapshot.File
}

// Capture reads a cluster's release, kinds and CRD schemas, with GET requests alone.
// What the user may not read, and an aggregated API that is down, are noted in the file. Other failures are errors.
func Capture(ctx context.Context, connection Connection) (*snapshot.File, error) {
	client, address, err := connection.open()
	if err != nil {
		return nil, err
	}
	c := &capture{client: client, kinds: map[index.Pair]index.Definition{}}
	for _, step := range []func(context.Context) error{c.readRelease, c.readKinds, c.readSchemas} {
		if err := step(ctx); err != nil {
			return nil, explain(err, address)
		}
	}
	c.file.Kinds = slices.Collect(maps.Values(c.kinds))
	index.SortDefinitions(c.file.Kinds)
	return &c.file, nil
}

func explain(err error, address string) error {
	if apierrors.IsUnauthorized(err) || apierrors.IsForbidden(err) {
		return fmt.Errorf("the cluster at %s refused the credentials; log in again, or choose another --context: %w", address, err)
	}
	return fmt.Errorf("cannot read the cluster at %s: %w", address, err)
}

func (c *capture) note(format string, arguments ...any) {
	c.file.Missing = append(c.file.Missing, fmt.Sprintf(format, arguments...))
}

func (c *capture) readRelease(ctx context.Context) error {
	info, err := c.client.ServerVersionWithContext(ctx)
	if err == nil {
		c.file.Release, err = releaseOf(info)
	}
	return err
}

// releaseOf prefers the release that a server emulates, since that decides which APIs it serves.
func releaseOf(info *version.Info) (index.Release, error) {
	for _, text := range []string{info.EmulationMajor + "." + info.EmulationMinor, info.GitVersion, info.Major + "." + info.Minor} {
		if release, err := index.ParseRelease(text); err == nil {
			return release, nil
		}
	}
	return 0, fmt.Errorf("its version, %q, names no Kubernetes release", info.GitVersion)
}

func (c *capture) readKinds(ctx context.Context) error {
	_, lists, err := c.client.ServerGroupsAndResourcesWithContext(ctx)
	failed, partly := discovery.GroupDiscoveryFailedErrorGroups(err)
	if err != nil && !partly {
		return err
	}
	for groupVersion, cause := range failed {
		if index.New(index.Sources{}).IsBuiltInGroup(groupVersion.Group) {
			return fmt.Errorf("listing the kinds of %s: %w", groupVersion, cause)
		}
		c.file.Unseen = append(c.file.Unseen, groupVersion.String())
	}
	slices.Sort(c.file.Unseen)
	for _, apiVersion := range c.file.Unseen {
		c.note("%s did not answer, so its kinds are not known.", apiVersion)
	}
	for _, list := range lists {
		names := map[string]bool{}
		for _, resource := range list.APIResources {
			names[resource.Name] = true
		}
		for _, resource := range list.APIResources {
			if resource.Kind == "" || strings.Contains(resource.Name, "/") {
				continue
			}
			kind := index.Definition{
				Pair:  index.Pair{APIVersion: list.GroupVersion, Kind: resource.Kind},
				Scope: index.ClusterScoped, Scalable: names[resource.Name+"/scale"],
			}
			if resource.Namespaced {
				kind.Scope = index.Namespaced
			}
			c.kinds[kind.Pair] = kind
		}
	}
	if _, hasCore := c.kinds[index.Pair{APIVersion: "v1", Kind: "ConfigMap"}]; !hasCore {
		return errors.New("it does not list the kinds of v1, which every cluster has")
	}
	return nil
}

func (c *capture) readSchemas(ctx context.Context) error {
	switch err := c.readCRDs(ctx); {
	case apierrors.IsForbidden(err):
		c.note("The user may not list CustomResourceDefinitions, so deprecated and unserved versions of custom kinds are not known.")
	case apierrors.IsNotFound(err):
		c.note("The cluster does not serve apiextensions.k8s.io/v1, so deprecated and unserved versions of custom kinds are not known.")
	default:
		return err
	}
	return c.readOpenAPI(ctx)
}

// bodyOnly drops the fields that every resource has. The index adds its own, with what the CRD asks of a name.
func bodyOnly(schema *index.Schema) *index.Schema {
	if schema != nil {
		delete(schema.Fields, "apiVersion")
		delete(schema.Fields, "kind")
		if schema.Field("metadata").Field("name") == nil {
			delete(schema.Fields, "metadata")
		}
	}
	return schema
}
