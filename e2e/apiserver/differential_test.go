//go:build apiserver

package apiserver

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

var seed = flag.Uint64("seed", 1, "the seed of the manifests of TestDifferential and TestPatches")

const (
	crdFile       = "testdata/crds.yaml"
	customSamples = "testdata/custom.yaml"
	// A round varies a sample so many times, keeps what the server accepts, and then plants each fault.
	variations    = 12
	builtInRounds = 8
	customRounds  = 30
	leastCaught   = 0.95
)

// trial is a manifest, and what the server says of it.
type trial struct {
	manifest object
	// origin is "built-in" or "custom".
	origin string
	// fault names what was planted, and at says where. It is empty for a correct manifest.
	fault string
	at    location
	// refusal is empty if the server accepts the manifest.
	refusal string
}

// TestDifferential compares check with the server's strict dry run. docs/accuracy.md has the method.
func TestDifferential(t *testing.T) {
	s := startServer(t, everyAPI)
	s.installCRDs(t, readDocuments[object](t, crdFile))
	trials := slices.Concat(
		s.generate(t, s.readSamples(t, builtInSamples), builtInRounds, "built-in"),
		s.generate(t, s.readSamples(t, customSamples), customRounds, "custom"),
	)
	p := newProject(t)
	p.write(t, "crds.yaml", string(must(os.ReadFile(crdFile))(t)))
	for i, trial := range trials {
		for _, language := range languages {
			text, _ := language.program(trial.manifest)
			p.write(t, programName(i, language), text)
		}
	}
	files := len(trials) * len(languages)
	findings := p.check(t, files, "--kube-version", release)
	for _, language := range languages {
		t.Run(language.extension, func(t *testing.T) { judge(t, trials, language, findings) })
	}

	t.Run("a snapshot stands in for the CRDs", func(t *testing.T) {
		if err := os.Remove(filepath.Join(p.folder, "crds.yaml")); err != nil {
			t.Fatal(err)
		}
		p.mustRun(t, "snapshot", "--kubeconfig", s.Kubeconfig(t))
		again := p.check(t, files)
		for i := range trials {
			name := programName(i, python)
			if got, want := errorsIn(again[name]), errorsIn(findings[name]); !slices.Equal(placesOf(got), placesOf(want)) {
				t.Errorf("%s: got %v, want %v", pairOf(trials[i].manifest), got, want)
			}
		}
	})
}

func programName(trial int, l language) string { return fmt.Sprintf("case%05d%s", trial, l.extension) }

// generate gives each sample a random source of its own, so that the result does not depend on scheduling.
func (s *server) generate(t *testing.T, samples []sample, rounds int, origin string) []trial {
	t.Helper()
	trials := make([][]trial, len(samples))
	var group errgroup.Group
	group.SetLimit(workers)
	for i, sample := range samples {
		group.Go(func() error {
			schema, err := s.openAPI(pairOf(sample.manifest))
			if err == nil {
				trials[i], err = s.trialsOf(sample, generator{schema, rand.New(rand.NewPCG(*seed, uint64(i)))}, rounds)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	var distinct []trial
	seen := map[string]bool{}
	for _, trial := range slices.Concat(trials...) {
		if text := string(must(json.Marshal(trial.manifest))(t)); !seen[text] {
			seen[text], trial.origin = true, origin
			distinct = append(distinct, trial)
		}
	}
	return distinct
}

func (s *server) trialsOf(sample sample, g generator, rounds int) ([]trial, error) {
	trials := []trial{{manifest: sample.manifest}}
	for range rounds {
		correct := sample.manifest
		for range variations {
			varied := g.vary(correct)
			refusal, err := s.dryRun(sample.collection, varied)
			if err != nil {
				return nil, err
			}
			if refusal == nil {
				correct = varied
			}
		}
		trials = append(trials, trial{manifest: correct})
		for _, fault := range faults {
			faulty, at := fault.plant(g, correct)
			if faulty == nil {
				continue
			}
			refusal, err := s.dryRun(sample.collection, faulty)
			if err != nil {
				return nil, err
			}
			planted := trial{manifest: faulty, fault: fault.name, at: at}
			if refusal != nil {
				planted.refusal = fmt.Sprint(refusal.Code, " ", refusal.Message)
			}
			trials = append(trials, planted)
		}
	}
	return trials, nil
}

func errorsIn(findings []finding) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return f.Severity != "error" })
}

func placesOf(findings []finding) (places []string) {
	for _, f := range findings {
		places = append(places, fmt.Sprint(f.Line, " ", f.Rule))
	}
	return places
}

// about keeps the findings that point at the planted fault. An absent field is reported on its object.
func (tr trial) about(findings []finding, lines map[string]int) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool {
		if f.Rule == "missing-field" {
			return f.Line != lines[tr.at.parent().String()]
		}
		return f.Line != lines[tr.at.String()]
	})
}

// referenceTarget matches where a reference names the kind that it points at.
var referenceTarget = regexp.MustCompile(
	`/(ownerReferences/\d+|scaleTargetRef|describedObject|dataSource|dataSourceRef|paramKind)/(apiVersion|apiGroup|kind)$`)

// isDeadReference tells the one sort of error that the product gives on purpose for what a server accepts:
// the server stores or drops these references without looking up their kind, and they fail later.
func isDeadReference(f finding, at string) bool {
	return referenceTarget.MatchString(at) &&
		slices.Contains([]string{"unknown-api-version", "wrong-api-version", "unknown-kind", "invalid-reference"}, f.Rule)
}

// tally counts manifests: those that the server accepts and what became of them, then those that it refuses.
type tally struct {
	accepted, falseAlarms, deadReferences int
	refused, caught, asError              int
}

func judge(t *testing.T, trials []trial, l language, findings map[string][]finding) {
	tallies := map[string]*tally{}
	for i, trial := range trials {
		row := trial.origin + " " + cmp.Or(trial.fault, "correct")
		if tallies[row] == nil {
			tallies[row] = &tally{}
		}
		count, found := tallies[row], findings[programName(i, l)]
		_, lines := l.program(trial.manifest)
		if trial.refusal == "" {
			alarms := slices.DeleteFunc(errorsIn(found), func(f finding) bool { return isDeadReference(f, locationAt(lines, f.Line)) })
			for _, f := range alarms {
				t.Errorf("false alarm: %s at %s: %s\nThe server accepts %s",
					f.Rule, locationAt(lines, f.Line), f.Message, must(json.Marshal(trial.manifest))(t))
			}
			count.accepted++
			count.falseAlarms += min(1, len(alarms))
			count.deadReferences += min(1, len(errorsIn(found))-len(alarms))
			continue
		}
		count.refused++
		relevant := trial.about(found, lines)
		count.caught += min(1, len(relevant))
		count.asError += min(1, len(errorsIn(relevant)))
		if len(relevant) == 0 && l.extension == python.extension {
			t.Logf("missed: %s fault in %s at %s (%.40s): %.200s", trial.fault, pairOf(trial.manifest), trial.at,
				typeScript.scalar(valueAt(trial.manifest, trial.at)), trial.refusal)
		}
	}
	report(t, tallies)
}

func report(t *testing.T, tallies map[string]*tally) {
	var total tally
	for _, row := range keysOf(tallies) {
		count := tallies[row]
		t.Logf("%-17s %+v", row, *count)
		if !strings.HasSuffix(row, missingFault) {
			total.refused += count.refused
			total.asError += count.asError
		}
	}
	// A warning on the fault is of use too, but does not count here: it would not stop a pipeline.
	share := float64(total.asError) / float64(total.refused)
	t.Logf("seed %d: %d of %d refused name, type and enum faults are errors (%.1f%%)", *seed, total.asError, total.refused, 100*share)
	if total.refused == 0 || share < leastCaught {
		t.Errorf("want at least %.0f%%", 100*leastCaught)
	}
}
