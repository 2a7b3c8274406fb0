//go:build apiserver

package apiserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"pulumi-k8s-ls/e2e/controlplane"
	"pulumi-k8s-ls/index"
)

const crdCollection = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

func (s *server) request(method, path string, body any) (status int, answer []byte, err error) {
	var data []byte
	if body != nil {
		if data, err = json.Marshal(body); err != nil {
			return 0, nil, err
		}
	}
	request, err := http.NewRequest(method, s.URL+path, bytes.NewReader(data))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}

func (s *server) call(method, path string, body, into any) error {
	status, answer, err := s.request(method, path, body)
	switch {
	case err != nil:
		return err
	case status >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %d %s", method, path, status, answer)
	case into == nil:
		return nil
	}
	return json.Unmarshal(answer, into)
}

func (s *server) get(path string, into any) error { return s.call(http.MethodGet, path, nil, into) }

func (s *server) post(path string, body object) error {
	return s.call(http.MethodPost, path, body, nil)
}

func (s *server) create(t *testing.T, path string, body object) {
	t.Helper()
	if err := s.post(path, body); err != nil {
		t.Fatal(err)
	}
}

func apiPath(apiVersion string) string {
	if apiVersion == "v1" {
		return "/api/v1"
	}
	return "/apis/" + apiVersion
}

// collections maps each kind that can be created to the path that creates it.
func (s *server) collections(t *testing.T) map[index.Pair]string {
	t.Helper()
	var groups metav1.APIGroupList
	controlplane.Eventually(t, func() error { return s.get("/apis", &groups) })
	apiVersions := []string{"v1"}
	for _, group := range groups.Groups {
		for _, version := range group.Versions {
			apiVersions = append(apiVersions, version.GroupVersion)
		}
	}
	paths := map[index.Pair]string{}
	for _, apiVersion := range apiVersions {
		var list metav1.APIResourceList
		controlplane.Eventually(t, func() error { return s.get(apiPath(apiVersion), &list) })
		for _, resource := range list.APIResources {
			if strings.Contains(resource.Name, "/") || !slices.Contains(resource.Verbs, "create") {
				continue
			}
			path := apiPath(apiVersion)
			if resource.Namespaced {
				path += "/namespaces/default"
			}
			paths[index.Pair{APIVersion: apiVersion, Kind: resource.Kind}] = path + "/" + resource.Name
		}
	}
	return paths
}

// installCRDs returns once discovery and OpenAPI have every served version.
func (s *server) installCRDs(t *testing.T, crds []object) {
	t.Helper()
	var served []index.Pair
	for _, crd := range crds {
		s.create(t, crdCollection, crd)
		for _, definition := range index.ReadCRD(crd) {
			if !definition.Unserved {
				served = append(served, definition.Pair)
			}
		}
	}
	controlplane.Eventually(t, func() error {
		collections := s.collections(t)
		for _, pair := range served {
			if collections[pair] == "" {
				return fmt.Errorf("discovery lacks %s", pair)
			}
			if _, err := s.openAPI(pair); err != nil {
				return err
			}
		}
		return nil
	})
}

// dryRun asks whether a manifest would be created, with strict field validation. A nil refusal means yes.
func (s *server) dryRun(collection string, manifest object) (refusal *metav1.Status, err error) {
	status, answer, err := s.request(http.MethodPost, collection+"?dryRun=All&fieldValidation=Strict", manifest)
	if err != nil || status < http.StatusMultipleChoices {
		return nil, err
	}
	// These say nothing of the manifest.
	if slices.Contains([]int{http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusServiceUnavailable}, status) {
		return nil, fmt.Errorf("POST %s: %d %s", collection, status, answer)
	}
	refusal = &metav1.Status{Details: &metav1.StatusDetails{}}
	return refusal, json.Unmarshal(answer, refusal)
}
