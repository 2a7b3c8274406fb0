package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// schemaFileName is GROUP/KIND_VERSION.json, the layout of datreeio/CRDs-catalog. The kind is in lower case.
var schemaFileName = regexp.MustCompile(`^([^/]+)/([a-z0-9]+)_(v[0-9][a-z0-9]*)\.json$`)

func schemaFilePair(file string) (index.Pair, bool) {
	match := schemaFileName.FindStringSubmatch(file)
	if match == nil {
		return index.Pair{}, false
	}
	return index.Pair{APIVersion: match[1] + "/" + match[3], Kind: match[2]}, true
}

func readJSON(rev revision, file string, into any) error {
	data, err := rev.read(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// readListedSchemas defines the listed kinds from their JSON schemas, in every version that has a file.
func readListedSchemas(rev revision, files []string, kinds map[string]index.Scope) ([]index.Definition, error) {
	var definitions []index.Definition
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		before := len(definitions)
		for _, file := range files {
			pair, ok := schemaFilePair(file)
			if !ok || !strings.EqualFold(pair.Kind, kind) {
				continue
			}
			var root map[string]any
			if err := readJSON(rev, file, &root); err != nil {
				return nil, err
			}
			pair.Kind = kind
			definitions = append(definitions, index.Definition{Pair: pair, Scope: kinds[kind], Schema: index.ReadOpenAPI(root, false)})
		}
		if len(definitions) == before {
			return nil, fmt.Errorf("no file holds a schema of %s", kind)
		}
	}
	return definitions, nil
}

// readSchemaNames lists the pairs whose spelling is known or can be recovered, and apart from them the rest.
func readSchemaNames(rev revision, files []string, known map[foldedKind]string) (named []index.Definition, unspelt []index.Pair, err error) {
	var pairs []index.Pair
	evidence := map[foldedKind][]clue{}
	for _, file := range files {
		pair, ok := schemaFilePair(file)
		if !ok {
			continue
		}
		pairs = append(pairs, pair)
		if known[fold(pair)] != "" {
			continue
		}
		var schema outline
		if err := readJSON(rev, file, &schema); err != nil {
			return nil, nil, err
		}
		evidence[fold(pair)] = append(evidence[fold(pair)], schema.clues(pair.Kind)...)
	}
	for _, pair := range pairs {
		spelling := known[fold(pair)]
		if spelling == "" {
			spelling = agreedSpelling(evidence[fold(pair)])
		}
		if spelling == "" {
			unspelt = append(unspelt, pair)
			continue
		}
		pair.Kind = spelling
		named = append(named, index.Definition{Pair: pair})
	}
	return named, unspelt, nil
}
