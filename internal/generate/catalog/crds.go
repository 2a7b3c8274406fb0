package main

import (
	"fmt"
	"maps"
	"slices"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/source/crdfile"
)

// crdReader reads each file once, however many releases have it.
type crdReader struct {
	byBlob map[string][]index.Definition
	// blobs holds the hash of each file, by its address.
	blobs map[string]string
}

func newCRDReader() *crdReader {
	return &crdReader{map[string][]index.Definition{}, map[string]string{}}
}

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
		for _, definition := range found {
			definition.File = rev.address(one)
			definitions = append(definitions, definition)
		}
		r.blobs[rev.address(one)] = one.blob
	}
	return definitions, nil
}

func readCRDs(data []byte) ([]index.Definition, error) {
	definitions, err := crdfile.ReadTemplate(data)
	for _, definition := range definitions {
		keepFacts(definition.Schema)
	}
	return definitions, err
}

// filesOf lists where the CRDs of each era are.
func (r *crdReader) filesOf(eras []era) []index.CRDFiles {
	all := make([]index.CRDFiles, len(eras))
	for i, one := range eras {
		addresses := map[string]bool{}
		for _, definition := range one.definitions {
			addresses[definition.File] = true
		}
		all[i].From = one.from
		for _, address := range slices.Sorted(maps.Keys(addresses)) {
			all[i].Files = append(all[i].Files, index.CRDFile{Path: address, Blob: r.blobs[address]})
		}
	}
	return all
}
