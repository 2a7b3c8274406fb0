//go:build apiserver

package apiserver

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

var (
	releases = flag.String("releases", "1.17,1.34", "the servers that TestValidation runs against")
	seeds    = flag.Uint64("seeds", 5, "the number of seeds that TestValidation tries")
)

const (
	commonSamples = "testdata/common.yaml"
	// Each mutation is tried at so many of the places where it applies, for each seed.
	mutatedShare = 0.2
)

// mutant is a sample with one thing changed, and what the server says of it.
type mutant struct {
	sample
	mutation string
	spot     spot
	answer   answer
	refusal  string
}

type answer int

const (
	accepted answer = iota
	invalid
	// circumstantial is a refusal for what the cluster holds, such as a ServiceAccount that is not there.
	circumstantial
)

// TestValidation breaks valid objects, and compares check with real servers. docs/accuracy.md has the method.
func TestValidation(t *testing.T) {
	for release := range strings.SplitSeq(*releases, ",") {
		t.Run(release, func(t *testing.T) {
			s := startRelease(t, release)
			samples := s.commonSamples(t)
			for seed := uint64(1); seed <= *seeds; seed++ {
				t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { compare(t, release, s.ask(t, mutantsOf(samples, seed)), leastCaught) })
			}
		})
	}
}

// rareRules is an entry of testdata/rare.yaml.
type rareRules struct {
	In    object
	At    location
	Pairs [][]object
}

// TestRareRules asks about the rules that no mutation of the samples meets, with an object on either side of each.
func TestRareRules(t *testing.T) {
	s := startRelease(t, release)
	collections := s.collections(t)
	var objects []mutant
	for _, rules := range readDocuments[[]rareRules](t, "testdata/rare.yaml")[0] {
		for _, fields := range slices.Concat(rules.Pairs...) {
			changed := maps.Clone(valueAt(rules.In, rules.At).(object))
			maps.Copy(changed, fields)
			objects = append(objects, mutant{sample: sample{with(rules.In, rules.At, changed), collections[pairOf(rules.In)]}, mutation: fmt.Sprint(fields)})
		}
	}
	asked := s.ask(t, slices.Clone(objects))
	if len(asked) != len(objects) {
		t.Fatalf("the server has a verdict on %d of %d objects", len(asked), len(objects))
	}
	for i, one := range asked {
		if wantsRefusal := i%2 == 1; wantsRefusal != (one.answer == invalid) {
			t.Errorf("a %s with %s: the server says %q", pairOf(one.manifest), one.mutation, one.refusal)
		}
	}
	compare(t, release, asked, 1)
}

func mutantsOf(samples []sample, seed uint64) []mutant {
	m := newMutator(samples, seed)
	var mutants []mutant
	for _, original := range samples {
		mutants = append(mutants, mutant{sample: original, mutation: "none"})
		for _, s := range spotsOf(original.manifest) {
			for _, mutation := range mutations {
				if changed := mutation.apply(m, original.manifest, s); changed != nil && m.random.Float64() < mutatedShare {
					mutants = append(mutants, mutant{sample: sample{changed, original.collection}, mutation: mutation.name, spot: s})
				}
			}
		}
	}
	return mutants
}

func (s *server) ask(t *testing.T, mutants []mutant) []mutant {
	t.Helper()
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range mutants {
		group.Go(func() error {
			m := &mutants[i]
			refusal, err := s.dryRun(m.collection, m.manifest)
			if refusal != nil {
				m.answer, m.refusal = circumstantial, refusal.Message
				if refusal.Code == http.StatusUnprocessableEntity || refusal.Code == http.StatusBadRequest {
					m.answer = invalid
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(mutants, func(m mutant) bool { return m.answer == circumstantial })
}

func (m mutant) String() string {
	changed := valueAt(m.manifest, m.spot.at[:max(0, len(m.spot.at)-1)])
	if key, isEntry := m.spot.key(); isEntry && m.mutation != "key" && m.mutation != removal {
		changed = changed.(object)[key]
	}
	encoded, _ := json.Marshal(changed) // it came from YAML
	return fmt.Sprintf("%s %s at %s (%.120s)", m.manifest["kind"], m.mutation, m.spot.at, encoded)
}

// isLeftToLanguage reports whether the mutant lacks a key that the SDK's type requires.
func (m mutant) isLeftToLanguage(f form) bool {
	if key, _ := m.spot.key(); m.mutation == removal {
		return len(m.spot.at) <= f.checkedDepth && slices.Contains(m.spot.owner.Declared(), key)
	}
	return m.mutation == "emptied" && len(m.spot.at) < f.checkedDepth && len(m.spot.schema.Declared()) > 0
}

func compare(t *testing.T, release string, mutants []mutant, least float64) {
	p := newProject(t)
	// Each is a file of its own, so that none is taken to make what another names.
	nameOf := func(i int, f form) string { return fmt.Sprintf("%s%05d%s", f.name, i, f.extension) }
	for i, m := range mutants {
		for _, f := range forms {
			p.write(t, nameOf(i, f), f.write(m.manifest))
		}
	}
	findings := p.check(t, len(mutants)*len(forms), "--kube-version", release)
	for _, f := range forms {
		var count tally
		for i, m := range mutants {
			errors := errorsIn(findings[nameOf(i, f)])
			switch {
			case m.answer == accepted:
				count.accepted++
				for _, alarm := range slices.DeleteFunc(errors, m.isDeadReference) {
					t.Errorf("false alarm in %s: %s: %s", f.name, m, alarm.Message)
				}
			case m.isLeftToLanguage(f):
			case len(errors) > 0:
				count.refused, count.asError = count.refused+1, count.asError+1
			default:
				count.refused++
				t.Logf("missed in %s: %s: %.260s", f.name, m, m.refusal)
			}
		}
		share := float64(count.asError) / float64(count.refused)
		t.Logf("%s: %d accepted; %d of %d refused get an error (%.1f%%)", f.name, count.accepted, count.asError, count.refused, 100*share)
		if count.refused == 0 || share < least {
			t.Errorf("%s: want at least %.0f%%", f.name, 100*least)
		}
	}
}

func (m mutant) isDeadReference(f finding) bool { return isDeadReference(f, m.spot.at.String()) }
