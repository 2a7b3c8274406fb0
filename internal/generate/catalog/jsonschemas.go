package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// schemaFileName is GROUP/KIND_VERSION.json, the layout of datreeio/CRDs-catalog. The kind is in lower case.
var schemaFileName = regexp.MustCompile(`^([^/]+)/([a-z0-9]+)_(v[0-9][a-z0-9]*)\.json$`)

func schemaFilePair(one file) (index.Pair, bool) {
	match := schemaFileName.FindStringSubmatch(one.path)
	if match == nil {
		return index.Pair{}, false
	}
	return index.Pair{APIVersion: match[1] + "/" + match[3], Kind: match[2]}, true
}

func readSchema(rev revision, one file) (*index.Schema, outline, error) {
	data, err := rev.read(one)
	if err != nil {
		return nil, outline{}, err
	}
	var root map[string]any
	var prose outline
	if err := errors.Join(json.Unmarshal(data, &root), json.Unmarshal(data, &prose)); err != nil {
		return nil, prose, fmt.Errorf("%s: %w", one.path, err)
	}
	schema := index.ReadOpenAPI(root, false)
	if schema.Type != index.Object {
		return nil, prose, nil
	}
	keepFacts(schema)
	return schema, prose, nil
}

// readListedSchemas defines the listed kinds from their JSON schemas, in every version that has a file.
func readListedSchemas(rev revision, files []file, kinds map[string]index.Scope) ([]index.Definition, error) {
	var definitions []index.Definition
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		before := len(definitions)
		for _, file := range files {
			pair, ok := schemaFilePair(file)
			if !ok || !strings.EqualFold(pair.Kind, kind) {
				continue
			}
			schema, _, err := readSchema(rev, file)
			if err != nil {
				return nil, err
			}
			pair.Kind = kind
			definitions = append(definitions, index.Definition{Pair: pair, Scope: kinds[kind], Schema: schema})
		}
		if len(definitions) == before {
			return nil, fmt.Errorf("no file holds a schema of %s", kind)
		}
	}
	return definitions, nil
}

// readCollection defines the pairs whose spelling is known or can be recovered, and lists the rest apart.
func readCollection(rev revision, files []file, known map[foldedKind]string) (named []index.Definition, unspelt []index.Pair, err error) {
	var definitions []index.Definition
	evidence := map[foldedKind][]clue{}
	for _, file := range files {
		pair, ok := schemaFilePair(file)
		if !ok {
			continue
		}
		schema, prose, err := readSchema(rev, file)
		if err != nil {
			return nil, nil, err
		}
		definitions = append(definitions, index.Definition{Pair: pair, Schema: schema})
		evidence[fold(pair)] = append(evidence[fold(pair)], prose.clues(pair.Kind)...)
	}
	for _, definition := range definitions {
		folded := fold(definition.Pair)
		spelling := cmp.Or(known[folded], agreedSpelling(evidence[folded]))
		if spelling == "" {
			unspelt = append(unspelt, definition.Pair)
			continue
		}
		definition.Kind = spelling
		named = append(named, definition)
	}
	return named, unspelt, nil
}
