package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/json"

	"pulumi-k8s-ls/index"
)

// readOpenAPI takes the schemas of custom kinds from OpenAPI v3, which every user may read by default.
func (c *capture) readOpenAPI(ctx context.Context) error {
	var refused []string
	for _, apiVersion := range c.customAPIVersions() {
		body, err := c.client.RESTClient().Get().AbsPath("/openapi/v3/apis", apiVersion).
			SetHeader("Accept", "application/json").Do(ctx).Raw()
		_, answered := errors.AsType[*apierrors.StatusError](err)
		if err != nil && !answered || apierrors.IsUnauthorized(err) {
			return fmt.Errorf("reading the OpenAPI of %s: %w", apiVersion, err)
		}
		if err != nil || c.addDocument(apiVersion, body) != nil {
			refused = append(refused, apiVersion)
		}
	}
	if refused != nil {
		c.note("OpenAPI v3 could not be read for %s, so their kinds have no fields.", strings.Join(refused, ", "))
	}
	return nil
}

func (c *capture) customAPIVersions() []string {
	builtIn := index.New(index.Sources{})
	var apiVersions []string
	for pair := range c.kinds {
		if !builtIn.IsBuiltInGroup(pair.Group()) {
			apiVersions = append(apiVersions, pair.APIVersion)
		}
	}
	slices.Sort(apiVersions)
	return slices.Compact(apiVersions)
}

// addDocument follows no $ref. A CRD's schema has none but for metadata, and what an aggregated API
// says of its inner types is not what it enforces.
func (c *capture) addDocument(apiVersion string, body []byte) error {
	var document struct {
		Components struct {
			Schemas map[string]map[string]any `json:"schemas"`
		} `json:"components"`
	}
	if err := json.Unmarshal(body, &document); err != nil {
		return err
	}
	for _, root := range document.Components.Schemas {
		// A CRD that prunes nothing is published as an object without properties, which must not be read as empty.
		if root["properties"] == nil {
			continue
		}
		for _, pair := range describedPairs(root) {
			if kind, served := c.kinds[pair]; served && pair.APIVersion == apiVersion {
				kind.Schema = bodyOnly(index.ReadOpenAPI(root, false))
				c.kinds[pair] = kind
			}
		}
	}
	return nil
}

func describedPairs(root map[string]any) []index.Pair {
	entries, _ := root["x-kubernetes-group-version-kind"].([]any)
	var pairs []index.Pair
	for _, entry := range entries {
		names, _ := entry.(map[string]any)
		group, _ := names["group"].(string)
		version, _ := names["version"].(string)
		kind, _ := names["kind"].(string)
		pairs = append(pairs, index.Pair{APIVersion: index.JoinAPIVersion(group, version), Kind: kind})
	}
	return pairs
}
