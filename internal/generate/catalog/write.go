package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"pulumi-k8s-ls/index"
)

// write replaces kinds.tsv and the schemas folder.
func (c *catalog) write(folder string) error {
	if err := c.writeSchemas(filepath.Join(folder, "schemas")); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "kinds.tsv"), []byte(c.table()), 0o644)
}

func (c *catalog) table() string {
	pairs := slices.SortedFunc(maps.Keys(c.entries), func(a, b index.Pair) int {
		return cmp.Or(cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Kind, b.Kind))
	})
	var table strings.Builder
	table.WriteString("apiVersion\tkind\tscope\tsource\tstatus\tscale\n")
	for _, pair := range pairs {
		entry := c.entries[pair]
		var status, scale string
		if entry.Unserved {
			status = "unserved"
		} else if entry.Deprecated {
			status = "deprecated"
		}
		if entry.Scalable {
			scale = "scalable"
		}
		table.WriteString(strings.Join([]string{pair.APIVersion, pair.Kind, string(entry.Scope), entry.source, status, scale}, "\t") + "\n")
	}
	return table.String()
}

// writeSchemas makes a file for each group, so that the index decodes only the groups that a program uses.
func (c *catalog) writeSchemas(folder string) error {
	groups := map[string]map[string]*index.Schema{}
	for pair, entry := range c.entries {
		if entry.Schema == nil {
			continue
		}
		if groups[pair.Group()] == nil {
			groups[pair.Group()] = map[string]*index.Schema{}
		}
		groups[pair.Group()][pair.Version()+"/"+pair.Kind] = entry.Schema
	}
	// A small window bounds the memory that decoding takes, and still spans the copies of a pod template.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression),
		zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	for group, schemas := range groups {
		data, err := json.Marshal(schemas)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, group+".json.zst"), encoder.EncodeAll(data, nil), 0o644); err != nil {
			return err
		}
	}
	return nil
}
