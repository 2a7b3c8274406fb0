package assist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/spelling"
)

// Explain writes hover's page for a kind, or a field below it. The apiVersion may be empty.
// Its error says that a name is not known, and what may have been meant.
func (a Assistant) Explain(apiVersion, written string) (string, error) {
	if apiVersion == "" {
		if found := cmp.Or(a.apiVersionPage(written, nil), a.typePage(written)); found != nil {
			return found.String(), nil
		}
	}
	asked := a.readSubject(apiVersion, written)
	candidates, err := a.candidates(asked.apiVersion, asked.kind)
	if err != nil {
		return "", err
	}
	if asked.hasGroup && asked.apiVersion == "" {
		candidates = slices.DeleteFunc(candidates, func(k *index.Kind) bool { return k.Group() != asked.group })
	}
	kind := candidates[0]
	if len(asked.field) > 0 {
		return a.explainField(kind, asked.field)
	}
	p := a.kindPage(kind)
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
	if unlisted := a.unlisted(apiVersion, name); len(unlisted) > 0 {
		return a.likeliest(unlisted), nil
	}
	if apiVersion != "" {
		found := naming.Judge(a.Index, index.Pair{APIVersion: apiVersion, Kind: name}, a.Target.Release)
		if len(found.Cures) > 0 {
			return nil, fmt.Errorf("%s; did you mean %s?", found.Reason, found.Cures[0])
		}
		return nil, fmt.Errorf("%s %s is not known", apiVersion, name)
	}
	if named := a.Index.Named(name); len(named) > 0 {
		return a.likeliest(named), nil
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

// unlisted finds the kinds that the index leaves out of its lists: a kind's list, and what a credential plugin prints.
func (a Assistant) unlisted(apiVersion, name string) []*index.Kind {
	kinds := slices.Clone(index.Credentials())
	if item, isList := strings.CutSuffix(name, "List"); isList && len(a.Index.Named(name)) == 0 {
		for _, kind := range a.Index.Named(item) {
			kinds = append(kinds, a.Index.Lookup(index.Pair{APIVersion: kind.APIVersion, Kind: name}))
		}
	}
	return slices.DeleteFunc(kinds, func(kind *index.Kind) bool {
		if kind == nil || kind.Kind != name {
			return true
		}
		return apiVersion != "" && kind.APIVersion != apiVersion
	})
}

func (a Assistant) explainField(kind *index.Kind, path []string) (string, error) {
	var owner *index.Schema
	field := kind.Schema()
	if field == nil {
		return "", fmt.Errorf("the fields of %s are not known", kind)
	}
	for i := range path {
		owner = field.Element()
		if owner.Values != nil && owner.Fields[path[i]] == nil {
			owner = owner.Values.Element()
		}
		name := resource.FieldCalled(owner, path[i])
		path[i] = name
		field = owner.Fields[name]
		if field != nil {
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

// typePage describes a class or a token of the SDK that stands for no kind, or is nil.
func (a Assistant) typePage(written string) *page {
	p := &page{Format: a.Format}
	if strings.HasSuffix(strings.TrimSuffix(written, "Patch"), "apiextensions.CustomResource") {
		p.add("CustomResource sends an object of any kind. Name that kind, such as certificates.cert-manager.io, to see its fields.")
		return p
	}
	path := strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune("./:", r) })
	if len(path) < 3 {
		return nil
	}
	module := path[len(path)-3] + "/" + path[len(path)-2]
	name := strings.TrimSuffix(strings.TrimSuffix(path[len(path)-1], "Dict"), "Args")
	for _, token := range a.Index.ProviderTokens() {
		if token == written || strings.HasSuffix(strings.Replace(token, "helm.sh", "helm", 1), ":"+module+":"+name) {
			p.add(p.strong(p.words(name)) + " · " + p.code(token))
			p.add("A type of Pulumi's provider. No cluster serves it.")
			return p
		}
	}
	schema := a.Index.InputType(module, name)
	if _, isKind := a.Index.Class(module, name); schema == nil || isKind {
		return nil
	}
	p.add(p.strong(p.words(name)) + " · " + p.code(module) + " · a part of other objects")
	p.list([]string{"Fields: " + p.codes(schema.FieldNames(), maxListed)})
	return p
}
