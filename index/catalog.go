package index

import (
	"archive/zip"
	"bytes"
	"embed"
	"encoding/json"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The catalogue is generated: docs/catalogue.md has its sources and its format.
var (
	//go:embed data/catalog/kinds.tsv
	catalogKinds string
	//go:embed data/catalog/homes.tsv
	catalogHomes string
	//go:embed data/catalog/schemas
	catalogSchemas embed.FS
	//go:embed data/catalog/releases.zip
	catalogReleases []byte
)

// The columns of kinds.tsv.
const (
	apiVersionColumn = iota
	kindColumn
	pluralColumn
	scopeColumn
	sourceColumn
	marksColumn
	livesColumn
	replacementColumn
)

// catalogLayer reads the names on first use. A schema waits until its kind is asked for it.
var catalogLayer = sync.OnceValue(readCatalog)

func readCatalog() *Layer {
	homes := map[string]string{}
	for row := range tableRows(catalogHomes) {
		homes[row[0]] = row[1]
	}
	var kinds []*Kind
	for row := range tableRows(catalogKinds) {
		kind := &Kind{
			Pair:   Pair{row[apiVersionColumn], row[kindColumn]},
			Origin: FromCatalog,
			Plural: row[pluralColumn],
			Scope:  Scope(row[scopeColumn]),
			Source: row[sourceColumn],
			Home:   homes[row[sourceColumn]],
			lives:  row[livesColumn],
		}
		kind.Replacement.APIVersion, kind.Replacement.Kind, _ = strings.Cut(row[replacementColumn], " ")
		for mark := range strings.FieldsSeq(row[marksColumn]) {
			kind.mark(mark)
		}
		kinds = append(kinds, kind)
	}
	return newLayer(kinds)
}

func (k *Kind) mark(mark string) {
	switch mark {
	case "scalable":
		k.Scalable = true
	case "unenforced":
		k.Partial = true
	case "deprecated":
		k.Declared = Deprecated
	case "unserved":
		k.Declared = Removed
	case "fields":
		k.history = &storedHistory{pair: k.Pair}
		k.schema = k.history.joined
	}
}

// readHistory gives nil if the catalogue has no fields for a pair.
func readHistory(pair Pair) *History {
	data, _ := catalogSchemas.ReadFile("data/catalog/schemas/" + pair.Group() + ".zip") // without one, nothing is read
	var versions map[string]json.RawMessage
	readArchived(data, pair.Kind, &versions)
	var history *History
	if json.Unmarshal(versions[pair.Version()], &history) != nil {
		return nil
	}
	return history
}

// readArchived decodes one file of an archive of the catalogue's. If there is none, the value stays as it is.
func readArchived(data []byte, name string, value any) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor(zstd.WithDecoderLowmem(true)))
	if file, err := archive.Open(name + ".json"); err == nil {
		defer file.Close()
		_ = json.NewDecoder(file).Decode(value) // a test decodes them all
	}
}
