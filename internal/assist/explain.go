package assist

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/spelling"
)

// Explain writes hover's page for "KIND" or "KIND.field.path". The apiVersion may be empty.
// Its error says that a name is not known, and what may have been meant.
func (a Assistant) Explain(apiVersion, subject string) (string, error) {
	if found := a.apiVersionPage(subject, nil); found != nil && apiVersion == "" {
		return found.String(), nil
	}
	if cut := strings.LastIndex(subject, "/"); cut > 0 && apiVersion == "" && !index.IsVersion(subject[cut+1:]) { // as a lookup spells it
		apiVersion, subject = subject[:cut], subject[cut+1:]
	}
	path := strings.Split(subject, ".")
	candidates, err := a.candidates(apiVersion, path[0])
	if err != nil {
		return "", err
	}
	kind := candidates[0]
	if len(path) > 1 {
		return a.explainField(kind, path[1:])
	}
	p := a.kindPage(kind, "")
	var others []string
	for _, other := range candidates[1:] {
		others = append(others, other.APIVersion)
	}
	if others != nil {
		p.add("Also in " + p.codes(others, 12) + ".")
	}
	return p.String(), nil
}

func (a Assistant) candidates(apiVersion, name string) ([]*index.Kind, error) {
	if kind := a.Index.Lookup(index.Pair{APIVersion: apiVersion, Kind: name}); kind != nil {
		return []*index.Kind{kind}, nil
	}
	if apiVersion != "" {
		found := naming.Judge(a.Index, index.Pair{APIVersion: apiVersion, Kind: name}, a.Target.Release)
		if len(found.Cures) > 0 {
			return nil, fmt.Errorf("%s; did you mean %s?", found.Reason, found.Cures[0])
		}
		return nil, fmt.Errorf("%s %s is not known", apiVersion, name)
	}
	if named := a.Index.Named(name); len(named) > 0 {
		ranked := index.Ranked(named, a.Target.Release)
		// A built-in kind is meant even when it is gone.
		slices.SortStableFunc(ranked, func(x, y *index.Kind) int { return order(!x.BuiltIn()) - order(!y.BuiltIn()) })
		return ranked, nil
	}
	near := spelling.Closest(name, rules.Names(), spelling.Loose)
	for _, kind := range naming.Nearest(name, a.Index.All(), spelling.Loose) {
		near = append(near, kind.Kind)
	}
	if near != nil {
		return nil, fmt.Errorf("%q is no known kind or rule; did you mean %s?", name, near[0])
	}
	return nil, fmt.Errorf("%q is no known kind or rule", name)
}

func (a Assistant) explainField(kind *index.Kind, path []string) (string, error) {
	var owner *index.Schema
	field := kind.Schema()
	if field == nil {
		return "", fmt.Errorf("the fields of %s are not known", kind)
	}
	for i, name := range path {
		if owner = field.Element(); owner.Values != nil && owner.Fields[name] == nil {
			owner = owner.Values.Element()
		}
		if field = owner.Fields[name]; field != nil {
			continue
		}
		where := strings.Join(append([]string{kind.Kind}, path[:i]...), ".")
		if near := spelling.Closest(name, owner.FieldNames(), spelling.Loose); near != nil {
			return "", fmt.Errorf("%s has no field %q; did you mean %s?", where, name, near[0])
		}
		return "", fmt.Errorf("%s has no field %q", where, name)
	}
	return a.fieldPage(kind, owner, path).String(), nil
}
