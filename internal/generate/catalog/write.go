package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"pulumi-k8s-ls/index"
)

// write replaces all that is generated.
func (c *catalog) write(folder string) error {
	operators, err := c.operatorTable()
	if err != nil {
		return err
	}
	byOperator := map[string][]index.CRDFiles{}
	for i, o := range c.operators {
		byOperator[o.Name] = c.crdFiles[i]
	}
	releases, err := archiveOf(byOperator)
	if err != nil {
		return err
	}
	save := func(name, content string) error {
		return os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644)
	}
	return errors.Join(
		c.writeSchemas(filepath.Join(folder, "schemas")),
		save("kinds.tsv", c.kindTable()), save("homes.tsv", c.homeTable()), save("operators.json", operators),
		save("releases.zip", string(releases)),
	)
}

// operatorTable has a line for each operator.
func (c *catalog) operatorTable() (string, error) {
	lines := make([]string, len(c.operators))
	for i, o := range c.operators {
		encoded, err := json.Marshal(o)
		if err != nil {
			return "", err
		}
		lines[i] = string(encoded)
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n]\n", nil
}

func (c *catalog) homeTable() string {
	var table strings.Builder
	table.WriteString("source\thome\n")
	for _, source := range slices.Sorted(maps.Keys(c.homes)) {
		table.WriteString(source + "\t" + c.homes[source] + "\n")
	}
	return table.String()
}

func (c *catalog) kindTable() string {
	pairs := slices.SortedFunc(maps.Keys(c.entries), func(a, b index.Pair) int {
		return cmp.Or(cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Kind, b.Kind))
	})
	var table strings.Builder
	table.WriteString("apiVersion\tkind\tplural\tscope\tsource\tmarks\tlives\treplacement\n")
	for _, pair := range pairs {
		table.WriteString(strings.Join(c.entries[pair].cells(), "\t") + "\n")
	}
	return table.String()
}

func (e *entry) cells() []string {
	var marks, lives []string
	if e.history != nil {
		marks = append(marks, "fields")
	}
	if e.Partial {
		marks = append(marks, "unenforced")
	}
	if e.Scalable {
		marks = append(marks, "scalable")
	}
	switch e.status() {
	case index.Deprecated:
		marks = append(marks, "deprecated")
	case index.Removed:
		marks = append(marks, "unserved")
	}
	for _, life := range e.lives {
		lives = append(lives, life.String())
	}
	return []string{
		e.APIVersion, e.Kind, e.Plural, string(e.Scope), e.source, strings.Join(marks, " "), strings.Join(lives, " "),
		strings.TrimSpace(e.replacement.String()),
	}
}

// kindHistories holds the histories of a group, by kind and version.
type kindHistories map[string]map[string]*index.History

func (c *catalog) writeSchemas(folder string) error {
	groups := map[string]kindHistories{}
	for pair, found := range c.entries {
		if found.history == nil {
			continue
		}
		if groups[pair.Group()] == nil {
			groups[pair.Group()] = kindHistories{}
		}
		kinds := groups[pair.Group()]
		if kinds[pair.Kind] == nil {
			kinds[pair.Kind] = map[string]*index.History{}
		}
		kinds[pair.Kind][pair.Version()] = found.history
	}
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	for group, kinds := range groups {
		data, err := archiveOf(kinds)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, group+".zip"), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// A small window bounds the memory that decoding takes, and still spans the copies of a pod template.
var compressor = zstd.ZipCompressor(
	zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(1),
)

// archiveOf has a file for each name, so that the index decodes only what a program uses.
func archiveOf[V any](values map[string]V) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, compressor)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name + ".json", Method: zstd.ZipMethodWinZip})
		if err != nil {
			return nil, err
		}
		if err := json.NewEncoder(file).Encode(values[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}
