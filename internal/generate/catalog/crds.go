package main

import (
	"fmt"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/crdfile"
)

// readCRDs lists the versions that a maker's files define. A CRD that does not parse is an error, not a gap.
func readCRDs(rev revision, files []string) ([]index.Definition, error) {
	var definitions []index.Definition
	for _, file := range files {
		data, err := rev.read(file)
		if err != nil {
			return nil, err
		}
		found, err := crdfile.Read(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		definitions = append(definitions, found...)
	}
	return definitions, nil
}
