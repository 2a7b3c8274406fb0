package main

import (
	"bytes"
	"fmt"
	"regexp"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/crdfile"
)

// crdReader reads each file once, however many releases have it.
type crdReader struct{ byBlob map[string][]index.Definition }

func newCRDReader() *crdReader { return &crdReader{map[string][]index.Definition{}} }

// readAny reads whichever of some paths a revision has, since makers move their CRDs.
func (r *crdReader) readAny(rev revision, patterns []string) ([]index.Definition, error) {
	files, err := rev.anyFiles(patterns)
	if err != nil {
		return nil, err
	}
	definitions, err := r.read(rev, files)
	if err == nil && definitions == nil {
		err = fmt.Errorf("no CRD is in %q", patterns)
	}
	return definitions, err
}

// read lists the versions that a maker's files define. A CRD that does not parse is an error, not a gap.
func (r *crdReader) read(rev revision, files []file) ([]index.Definition, error) {
	var definitions []index.Definition
	for _, one := range files {
		found, known := r.byBlob[one.blob]
		if !known {
			data, err := rev.read(one)
			if err != nil {
				return nil, err
			}
			if found, err = readCRDs(data); err != nil {
				return nil, fmt.Errorf("%s: %w", one.path, err)
			}
			r.byBlob[one.blob] = found
		}
		definitions = append(definitions, found...)
	}
	return definitions, nil
}

var (
	templateLine = regexp.MustCompile(`(?m)^[ \t]*\{\{.*\}\}[ \t]*\r?$`)
	templateHole = regexp.MustCompile(`\{\{.*?\}\}`)
)

// readCRDs also takes the Helm templates in which some makers keep their CRDs, whose holes are in labels and annotations.
func readCRDs(data []byte) ([]index.Definition, error) {
	definitions, err := crdfile.Read(data)
	if err != nil && bytes.Contains(data, []byte("{{")) {
		definitions, err = crdfile.Read(templateHole.ReplaceAll(templateLine.ReplaceAll(data, nil), []byte("x")))
	}
	for _, definition := range definitions {
		keepFacts(definition.Schema)
	}
	return definitions, err
}
