package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

const sourcesHeader = "name\thome\trepository\tcommit\tlicence\tpaths\trelease\tuse\tkinds"

// use says what a source's files are, and how much of them the catalogue takes.
type use string

const (
	useCRDs       use = "crds"       // the CRDs of a maker that tags no releases
	useSchemas    use = "schemas"    // JSON schemas, for the kinds that the row lists
	useCollection use = "collection" // JSON schemas, for the kinds whose spelling can be recovered
)

// byAuthority is the order of reading: the first source to define a pair wins.
var byAuthority = []use{useCRDs, useSchemas, useCollection}

// source is a row of sources.tsv.
type source struct {
	name, home, repository, commit string
	paths                          []string
	use                            use
	// kinds gives what a JSON schema lacks: the kind's spelling and its scope.
	kinds map[string]index.Scope
}

var fullCommit = regexp.MustCompile(`^[0-9a-f]{40}$`)

// readSources lists the rows in the order in which they must be read.
func readSources(file string) ([]source, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), "\n")
	if lines[0] != sourcesHeader {
		return nil, fmt.Errorf("%s:1: the header must be %q", file, sourcesHeader)
	}
	var sources []source
	for i, line := range lines[1:] {
		source, err := parseSource(strings.Split(line, "\t"))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+2, err)
		}
		sources = append(sources, source)
	}
	slices.SortStableFunc(sources, func(a, b source) int {
		return cmp.Compare(slices.Index(byAuthority, a.use), slices.Index(byAuthority, b.use))
	})
	return sources, nil
}

func parseSource(cells []string) (source, error) {
	const needed = 8 // all but kinds
	if len(cells) < needed || len(cells) > needed+1 || slices.Contains(cells[:needed], "") {
		return source{}, errors.New("a row needs a value in every column but kinds, with one tab between them")
	}
	s := source{
		name: cells[0], home: cells[1], repository: cells[2], commit: cells[3], paths: strings.Fields(cells[5]),
		use: use(cells[7]), kinds: map[string]index.Scope{},
	}
	for entry := range strings.FieldsSeq(strings.Join(cells[needed:], "")) {
		kind, word, _ := strings.Cut(entry, "=")
		scope := index.Scope(word)
		if scope != index.Namespaced && scope != index.ClusterScoped {
			return s, fmt.Errorf("%q must be KIND=Namespaced or KIND=Cluster", entry)
		}
		s.kinds[kind] = scope
	}
	switch {
	case !fullCommit.MatchString(s.commit):
		return s, fmt.Errorf("the commit %q must be 40 hex digits", s.commit)
	case !slices.Contains(byAuthority, s.use):
		return s, fmt.Errorf("the use %q must be one of %q", s.use, byAuthority)
	case (s.use == useSchemas) != (len(s.kinds) > 0):
		return s, fmt.Errorf("the kinds column is for the use %q, which needs it", useSchemas)
	}
	return s, nil
}
