//go:build apiserver

package apiserver

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/sync/errgroup"

	"pulumi-k8s-ls/index"
)

var update = flag.Bool("update", false, "rewrite enforcement.tsv from what the server does")

const (
	enforcementTable = repositoryRoot + "/internal/generate/provider/enforcement.tsv"
	builtInSamples   = "testdata/builtin.yaml"
	// everyAPI adds the opt-in versions. Feature gates keep their defaults, as on most clusters.
	everyAPI = "--runtime-config=api/all=true"
	workers  = 4
)

type measurement struct {
	verdict   verdict
	supported []string
	// where is the first place that gave the verdict.
	where string
}

// TestEnforcement measures which of the index's required fields and enums a server enforces.
func TestEnforcement(t *testing.T) {
	s := startServer(t, everyAPI)
	samples := s.readSamples(t, builtInSamples)
	for pair := range s.collections(t) {
		// A Binding needs a stored Pod, and holds no constraint of its own below the top level.
		if pair.Kind != "Binding" && !slices.ContainsFunc(samples, func(s sample) bool { return pairOf(s.manifest) == pair }) {
			t.Errorf("%s has no %s, so a type might pass for enforced that is not enforced there", builtInSamples, pair)
		}
	}
	builtIn := index.New(index.Sources{})
	var probes []probe
	for _, sample := range samples {
		probes = append(probes, probesOf(sample, builtIn.Lookup(pairOf(sample.manifest)).Schema())...)
	}
	measured := s.measure(t, probes)
	table := formatTable(measured)
	t.Logf("%d probes on %d samples", len(probes), len(samples))
	for _, sort := range []string{"required", "enum"} {
		count := func(v verdict) int { return strings.Count(table, "\t"+sort+"\t"+v.String()+"\t") }
		t.Logf("%s: %d enforced, %d ignored, %d unclear", sort, count(enforced), count(ignored), count(unclear))
	}

	if *update {
		writeFile(t, enforcementTable, []byte(table))
		t.Log("now run: go run ./internal/generate/provider")
		return
	}
	if recorded := string(must(os.ReadFile(enforcementTable))(t)); recorded != table {
		t.Fatalf("enforcement.tsv is stale; run this test with -update:\n%s", udiff.Unified("recorded", "measured", recorded, table))
	}
	for claim, holds := range claims(builtIn) {
		if holds != (measured[claim].verdict == enforced) {
			t.Errorf("%v is %s, but the index differs; run: go run ./internal/generate/provider", claim, measured[claim].verdict)
		}
	}
}

func (s *server) measure(t *testing.T, probes []probe) map[constraint]measurement {
	t.Helper()
	results := make([]measurement, len(probes))
	var group errgroup.Group
	group.SetLimit(workers)
	for i, p := range probes {
		group.Go(func() (err error) {
			if p.enum == nil {
				results[i].verdict, err = s.probeRequired(p)
			} else {
				results[i].verdict, results[i].supported, err = s.probeEnum(p)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	measured := map[constraint]measurement{}
	for i, p := range probes {
		total, seen := measured[p.constraint]
		if !seen || results[i].verdict > total.verdict {
			total.verdict, total.where = results[i].verdict, pairOf(p.manifest).Kind+p.at.String()
		}
		total.supported = append(total.supported, results[i].supported...)
		measured[p.constraint] = total
	}
	return measured
}

func formatTable(measured map[constraint]measurement) string {
	var rows []string
	for c, m := range measured {
		slices.Sort(m.supported)
		supported := strings.Join(slices.Compact(m.supported), " ")
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s\n", c.owner, c.field, c.sort, m.verdict, supported, m.where))
	}
	slices.Sort(rows)
	return "type\tfield\tconstraint\tverdict\tsupported values\tseen at\n" + strings.Join(rows, "")
}

// claims says of every constraint in the index whether breaking it is an error.
func claims(builtIn *index.Index) map[constraint]bool {
	holds, seen := map[constraint]bool{}, map[string]bool{}
	var visit func(*index.Schema)
	visit = func(schema *index.Schema) {
		if schema == nil || schema.Name != "" && seen[schema.Name] {
			return
		}
		seen[schema.Name] = true
		for _, key := range schema.Required {
			holds[constraint{schema.Name, key, "required"}] = !slices.Contains(schema.Waived, key)
		}
		for key, field := range schema.Fields {
			if enum := field.Element(); enum.Enum != nil {
				holds[constraint{schema.Name, key, "enum"}] = !enum.Open
			}
			visit(field)
		}
		visit(schema.Items)
		visit(schema.Values)
	}
	for _, kind := range builtIn.All() {
		if kind.BuiltIn() {
			visit(kind.Schema())
		}
	}
	return holds
}
