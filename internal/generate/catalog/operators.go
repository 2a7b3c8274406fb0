package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/index"
)

// operator is an entry of operators.yaml. docs/catalogue.md describes its keys.
type operator struct {
	Name, Title, Home, Repository, Licence string
	Tags                                   []string
	Oldest, Newest                         index.OperatorRelease
	CRDs                                   []string
	Unenforced                             bool
	Pins                                   string
	Ignore                                 []string
	Manifests                              []string
	Channel                                string
	Charts                                 []chart
	Notes                                  []note
}

type chart struct {
	Name      string
	From      []string
	MinorOnly bool
	Numbering *numbering
	Revives   *index.Revival
}

// numbering is where a chart's Chart.yaml is kept, whose history says which release each of its versions installs.
type numbering struct {
	Repository, File string
	Newest           index.OperatorRelease
}

// note is what only an operator's release notes say of some pairs.
type note struct {
	APIVersion string
	Kinds      []string
	// Introduced is for what the operator served by other means before it had a CRD.
	Introduced, Deprecated, Removed index.OperatorRelease
	// Successor is an apiVersion, with a kind after it if that changes.
	Successor string
}

func (n note) covers(pair index.Pair) bool {
	return n.APIVersion == pair.APIVersion && (n.Kinds == nil || slices.Contains(n.Kinds, pair.Kind))
}

// isUndated reports whether the operator's CRDs are not read, so that its notes are all that is known of its releases.
func (o *operator) isUndated() bool { return o.CRDs == nil }

func readOperators(file string) ([]*operator, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var operators []*operator
	if err := yaml.UnmarshalStrict(data, &operators); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for i, o := range operators {
		if o.Tags == nil {
			o.Tags = []string{"v"}
		}
		if err := o.validate(operators[:i]); err != nil {
			return nil, fmt.Errorf("%s: entry %d (%s): %w", file, i+1, o.Name, err)
		}
	}
	return operators, nil
}

func (o *operator) validate(earlier []*operator) error {
	switch {
	case slices.Contains([]string{o.Name, o.Title, o.Home, o.Repository, o.Licence}, "") || o.Oldest.IsZero() || o.Newest.IsZero():
		return errors.New("it needs a name, title, home, repository, licence, oldest and newest")
	case len(earlier) > 0 && earlier[len(earlier)-1].Name >= o.Name:
		return errors.New("the entries must be in the order of their names, each once")
	}
	return nil
}
