package cluster

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"pulumi-k8s-ls/index"
)

// pageSize is small because one CRD can take a megabyte.
const pageSize = "25"

func (c *capture) readCRDs(ctx context.Context) error {
	for next := ""; ; {
		answer := c.client.RESTClient().Get().AbsPath("/apis/apiextensions.k8s.io/v1/customresourcedefinitions").
			SetHeader("Accept", "application/json").Param("limit", pageSize).Param("continue", next).Do(ctx)
		body, err := answer.Raw()
		if err != nil {
			return fmt.Errorf("listing its CRDs: %w", answer.Error()) // which has the server's own reason
		}
		var page struct {
			Items    []map[string]any `json:"items"`
			Metadata struct {
				Continue string `json:"continue"`
			} `json:"metadata"`
		}
		// Unlike the standard decoder this one keeps integers whole, which an enum of them needs.
		if err := json.Unmarshal(body, &page); err != nil {
			return fmt.Errorf("listing its CRDs: %w", err)
		}
		for _, crd := range page.Items {
			c.addCRD(crd)
		}
		next = page.Metadata.Continue
		if next == "" {
			return nil
		}
	}
}

func (c *capture) addCRD(crd map[string]any) {
	if !established(crd) {
		return
	}
	crd["kind"] = "CustomResourceDefinition" // the items of a list have none
	for _, definition := range index.ReadCRD(crd) {
		definition.Schema = bodyOnly(definition.Schema)
		if definition.Unserved {
			// Its fields are of no use, but without any schema it would yield to the catalogue, which may call it served.
			definition.Schema = &index.Schema{Type: index.Object, Open: true}
		}
		c.kinds[definition.Pair] = definition
	}
}

// established is false for a CRD that the server stores but does not serve, as when its names are taken.
func established(crd map[string]any) bool {
	status, _ := crd["status"].(map[string]any)
	conditions, _ := status["conditions"].([]any)
	return slices.ContainsFunc(conditions, func(entry any) bool {
		condition, _ := entry.(map[string]any)
		return condition["type"] == "Established" && condition["status"] == "True"
	})
}
