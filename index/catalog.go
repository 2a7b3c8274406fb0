package index

import (
	"bytes"
	"embed"
	"encoding/json"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The catalogue is generated: docs/catalogue.md has its sources and its format.
var (
	//go:embed data/catalog/kinds.tsv
	catalogKinds string
	//go:embed data/catalog/sources.tsv
	catalogSources string
	//go:embed data/catalog/schemas
	catalogSchemas embed.FS
)

// catalogLayer reads the names on first use. Schemas wait until a kind of their group is asked for.
var catalogLayer = sync.OnceValue(readCatalog)

func readCatalog() *Layer {
	homes := map[string]string{}
	for row := range tableRows(catalogSources) {
		homes[row[0]] = row[1]
	}
	groups := map[string]func() map[string]json.RawMessage{}
	var kinds []*Kind
	for row := range tableRows(catalogKinds) {
		kind := &Kind{Pair: Pair{row[0], row[1]}, Origin: FromCatalog, Scope: Scope(row[2]), Source: row[3], Home: homes[row[3]]}
		kinds = append(kinds, kind)
		if kind.Source == "" {
			continue
		}
		kind.Scalable = row[5] == "scalable"
		switch row[4] {
		case "deprecated":
			kind.Declared = Deprecated
		case "unserved":
			kind.Declared = Removed
		}
		group := kind.Group()
		if groups[group] == nil {
			groups[group] = sync.OnceValue(func() map[string]json.RawMessage { return readCatalogGroup(group) })
		}
		schemas := groups[group]
		kind.schema = sync.OnceValue(func() *Schema {
			var schema *Schema
			if json.Unmarshal(schemas()[kind.Version()+"/"+kind.Kind], &schema) != nil {
				return nil
			}
			return schema.asResource()
		})
	}
	return newLayer(kinds)
}

// readCatalogGroup returns a group's schemas by "version/Kind". A group without a file has none.
func readCatalogGroup(group string) map[string]json.RawMessage {
	data, err := catalogSchemas.ReadFile("data/catalog/schemas/" + group + ".json.zst")
	if err != nil {
		return nil
	}
	reader, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true))
	if err != nil {
		return nil
	}
	defer reader.Close()
	var schemas map[string]json.RawMessage
	if json.NewDecoder(reader).Decode(&schemas) != nil {
		return nil
	}
	return schemas
}
