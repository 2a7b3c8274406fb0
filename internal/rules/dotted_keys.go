package rules

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file reads a key of a chart's values as the path that it was meant for, and writes it as one.

func (p *pass) reportDottedKey(values resource.Values, part *resource.Part, field eval.Field) {
	at, key, name := partPlace(part, field.KeyNode), text.Quote(field.Key), values.Chart.Name
	list, path := listIn(part, field.Key), pathOfValue(part, field.Key)
	switch {
	case list != "":
		p.report(at, "Helm takes %s for one key, so the chart %s ignores it; nest the keys, and write %s as a whole list", key, name, text.Shorten(list))
	case part.Schema.Fields[path[0]] == nil && values.Ignores(part.Keys(), path[0]):
		p.report(at, "Helm takes %s for one key, so the chart %s ignores it; nest it, under another key than %s, which the chart does not read either",
			key, name, text.Quote(path[0]))
	default:
		finding := p.report(at, "Helm takes %s for one key, so the chart %s ignores it; nest it, as in %s: {%s: …}", key, name, path[0], path[1])
		finding.offer("Nest the keys", p.rekeying(part, field.Entry, field.Key), func() []text.Edit { return p.nested(finding, part, field, path) })
	}
}

// fileName matches a key that most likely names a file, as grafana.ini does.
var fileName = regexp.MustCompile(`\.(ya?ml|json|toml|ini|conf|cfg|xml|properties|txt|sh|crt|key|pem)$`)

// pathOfValue takes apart a key with dots that stands for a path, as it would after --set. It is nil for any other.
func pathOfValue(part *resource.Part, key string) []string {
	if path := escapedPath(part, key); path != nil {
		return path
	}
	path := strings.Split(key, ".")
	if len(path) == 1 || slices.Contains(path, "") {
		return nil
	}
	head := part.Schema.Fields[path[0]]
	isPlainPath := !strings.ContainsAny(key, "/[") && !fileName.MatchString(key)
	if isAtTop := part.Parent == nil; head == nil && isAtTop && isPlainPath { // further down, it may be some program's own setting
		return path
	}
	if head == nil || head.Type != index.Object {
		return nil
	}
	isFree := len(head.Fields) == 0
	if isPlainPath {
		return path
	}
	if !strings.Contains(key, "/") && (isFree || head.Fields[path[1]] != nil) {
		return path
	}
	// What follows is a name with a domain, as that of an annotation is. Helm's --set would have its dots escaped.
	name := strings.ReplaceAll(strings.Join(path[1:], "."), `\.`, ".")
	if domain, _, hasDomain := strings.Cut(name, "/"); isFree && hasDomain && strings.Contains(domain, ".") {
		return []string{path[0], name}
	}
	return nil
}

var (
	// nameAfterSet matches each name of a path as --set takes it, in which a dot may be escaped.
	nameAfterSet = regexp.MustCompile(`(?:\\.|[^.\\])+`)
	listPosition = regexp.MustCompile(`\[\d+\]`)
)

// escapedPath takes apart a key that starts with a value of the chart, and has an escaped dot further on. It is nil for any other.
func escapedPath(part *resource.Part, key string) []string {
	path := nameAfterSet.FindAllString(key, -1)
	if len(path) < 2 || !strings.Contains(key, `\.`) || part.Schema.Fields[path[0]] == nil {
		return nil
	}
	for i := range path {
		path[i] = strings.ReplaceAll(path[i], `\.`, ".")
	}
	return path
}

// listIn is the path to a list that a key starts with, as in ingress.hosts[0].host. It is empty unless that leads into a value of the chart.
func listIn(part *resource.Part, key string) string {
	at := listPosition.FindStringIndex(key)
	if at == nil {
		return ""
	}
	list := key[:at[0]]
	if head, _, _ := strings.Cut(list, "."); part.Schema.Fields[head] == nil {
		return ""
	}
	return list
}

// nested moves an entry's value to a path, into the objects that are written beside it as far as those go.
func (p *pass) nested(finding *Finding, part *resource.Part, field eval.Field, path []string) []text.Edit {
	if isWrittenOut := p.Editor.Editable(field.Entry) && field.Entry.Text == field.Key; !isWrittenOut {
		return nil
	}
	owner, depth := p.deepestObject(part.Fields, field.Entry.Parent, path)
	if owner == nil || !p.mayReplaceKey(finding.rule, field.KeyNode, path[depth]) {
		return nil
	}
	if awaitsEarlierKey(part.Fields, field, path[:depth+1]) || awaitsRename(part, path[:depth+1]) {
		return nil
	}
	neighbour := field.Entry
	if depth > 0 {
		neighbour = owner.Items[0]
	}
	manner, value := p.Editor.MannerAt(neighbour, false), p.Editor.Take(field.Entry)
	if value == nil || p.Editor.HasHole(field.Entry) || slices.ContainsFunc(path, func(key string) bool { return !manner.CanSpellKey(key) }) {
		return nil
	}
	for _, key := range slices.Backward(path[depth+1:]) {
		value = edit.Entries{{Key: key, Value: value}}
	}
	if depth == 0 {
		return p.Editor.RewriteTaken(field.Entry, path[0], value, manner)
	}
	added, removed := p.Editor.InsertBefore(neighbour, path[depth], value, manner), p.Editor.RemoveTaken(field.Entry)
	mindsItsPlace := field.Entry.MayHaveEffect() || field.Entry.HoldsKind(syntax.Alias)
	if added == nil || removed == nil || mindsItsPlace {
		return nil
	}
	return append(added, removed...)
}

// deepestObject follows a path through literals that are written within each other, and counts the steps.
// It gives nil if the rest of the path is taken, or may be.
func (p *pass) deepestObject(fields eval.Fields, literal *syntax.Node, path []string) (*syntax.Node, int) {
	for depth, key := range path {
		inner := fields.Get(key)
		switch {
		case fields.Open:
			return nil, 0
		case !inner.Exists():
			return literal, depth
		case !p.Editor.Editable(inner.Entry) || inner.Entry.Parent != literal:
			return nil, 0
		}
		fields, literal = inner.Value.Fields(), inner.Entry.Value
		if !literal.Is(syntax.Object) || literal.Has(syntax.Shared) || len(literal.Items) == 0 || !p.Editor.Editable(literal.Items[0]) {
			return nil, 0
		}
	}
	return nil, 0
}

// awaitsEarlierKey reports whether the fix of another key makes the same object, which this one can then go into.
func awaitsEarlierKey(fields eval.Fields, own eval.Field, object []string) bool {
	start := strings.Join(object, ".") + "."
	first := slices.IndexFunc(fields.All, func(field eval.Field) bool { return strings.HasPrefix(field.Key+".", start) })
	return first >= 0 && fields.All[first].Entry != own.Entry
}

// awaitsRename reports whether a fix may give some entry the last key of a path, which would then be there twice.
func awaitsRename(owner *resource.Part, path []string) bool {
	if len(path) == 1 {
		return slices.ContainsFunc(owner.Fields.All, func(other eval.Field) bool { return mayBeRenamed(owner, other.Key, path[0]) })
	}
	inner := owner.Inner()
	for i := range inner {
		if inner[i].Key == path[0] && awaitsRename(&inner[i], path[1:]) {
			return true
		}
	}
	return false
}
