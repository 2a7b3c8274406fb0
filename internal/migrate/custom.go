package migrate

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file moves a custom resource: by the index's table of changes, and then by comparing the two schemas.

func (s Step) isOfOperator() bool {
	_, isCompared := index.ChangesBetween(s.From.Pair, s.To.APIVersion)
	return isCompared || s.From.Life() != nil
}

func (s Step) renamesKind() bool { return !s.From.BuiltIn() && s.From.Kind != s.To.Kind }

// makesAnotherObject reports whether the cluster stores what a step moves to apart from what it moves from.
func (s Step) makesAnotherObject() bool {
	return s.renamesKind() || !s.From.BuiltIn() && s.From.Group() != s.To.Group()
}

// renameKind reports false if the kind is not written where only the sites that move take it from.
func (p *Planner) renameKind(plan *Plan, step Step, moving int) bool {
	slot := step.Site.Named().Kind
	edits := p.program.Rewrite(slot, step.To.Kind)
	plan.Edits = append(plan.Edits, edits...)
	return edits != nil && len(p.usersOf(step.Site, slot.Node)) <= moving && !p.program.Editor.Exported(slot.Node)
}

func (p *Planner) customBody(step Step) *rewrite {
	changes, isCompared := index.ChangesBetween(step.From.Pair, step.To.APIVersion)
	fresh := func() *rewrite {
		return &rewrite{Step: step, editor: p.program.Editor, keys: newKeyChanges(), unsure: !isCompared}
	}
	r, site := fresh(), step.resource()
	if site == nil || site.Read {
		return r
	}
	r.unsure = r.unsure || site.Body.Unsure
	m := newMover(r)
	m.applyAll(changes, object{Fields: site.Body, rewrite: r})
	if !r.isWritable() || step.class() != nil { // half a rewrite is harder to finish than none
		r = fresh()
		r.byHand = slices.Concat(m.due, m.hidden())
		return r
	}
	m.compare(site.Body, step.From.Schema(), step.To.Schema(), nil)
	r.byHand = append(r.byHand, m.hidden()...)
	return r
}

func wordsFor(change index.Change) string {
	path := strings.Join(change.Path, ".")
	switch change.Name {
	case "value":
		return fmt.Sprintf("respell %s (%s)", path, strings.ReplaceAll(strings.Join(change.Arguments, ", "), "=", " as "))
	case "group":
		return "cut the version off " + path
	case "list":
		return "make a list of " + path
	case "move":
		return fmt.Sprintf("move %s to %s", path, change.Arguments[0])
	case "remove":
		return "remove " + path
	case "keep", "state":
		return fmt.Sprintf("set %s, which was %s by default", path, change.Arguments[0])
	}
	return strings.Join(change.Arguments, " ")
}

// maxCompareDepth is above the depth of any real schema.
const maxCompareDepth = 40

// compare lists what an object has, or lacks, that the old version took and the new one does not.
func (m *mover) compare(fields eval.Fields, old, current *index.Schema, path []string) {
	if old, current = old.Element(), current.Element(); old == nil || current == nil || old.Name != "" || len(path) > maxCompareDepth {
		return
	}
	for _, field := range fields.All {
		inner := append(slices.Clip(path), text.Shorten(field.Key))
		was, is := old.Field(field.Key), current.Field(field.Key)
		destination, isMoved := m.destinations[field.Entry]
		if isRenamed := len(destination) == 1; isRenamed {
			inner[len(path)], is = destination[0], current.Field(destination[0])
		} else if isMoved {
			inner, is = destination, schemaAt(m.To.Schema(), destination)
		}
		switch {
		case m.keys.gone[field.Entry] && !isMoved || m.isLeft[field.Entry] || was == nil || field.Value.Kind() == eval.Null:
		case isGone(is) && !current.Open:
			m.leave(fmt.Sprintf("replace %s, which %s lacks", strings.Join(inner, "."), m.To.Version()))
		case is != nil:
			m.compareValue(field, was, is, inner)
		}
	}
	for _, name := range current.Required {
		given := fields.Get(name)
		isThere := given.Exists() && given.Value.Kind() != eval.Null && !m.keys.gone[given.Entry] || m.isLeft[given.Entry] || slices.Contains(m.keys.added[fields.Object], name)
		isNewlyNeeded := current.Expects(name) && !old.Expects(name) && path != nil
		if isNewlyNeeded && !isThere && !fields.Open && !m.resource().Patch {
			m.leave(fmt.Sprintf("add %s, which %s requires", strings.Join(append(slices.Clip(path), name), "."), m.To.Version()))
		}
	}
}

func schemaAt(root *index.Schema, path []string) *index.Schema {
	for _, key := range path {
		root = root.Element().Field(key)
	}
	return root
}

func isGone(field *index.Schema) bool { return field == nil || !field.Releases.Until.IsZero() }

func (m *mover) compareValue(field eval.Field, was, is *index.Schema, path []string) {
	if items, _ := field.Value.Only().Items(); is.Limits != nil && is.Limits.MaxItems != nil && int64(len(items)) > *is.Limits.MaxItems {
		m.leave(fmt.Sprintf("shorten %s, which %s limits to %d", strings.Join(path, "."), m.To.Version(), *is.Limits.MaxItems))
	}
	if m.values[field.Entry] == nil && was.Type != is.Type && was.Type != index.Any && is.Type != index.Any && is.Type != index.IntOrString {
		m.leave(fmt.Sprintf("write %s as %s takes it: %s", strings.Join(path, "."), m.To.Version(), is.TypeName()))
		return
	}
	for _, value := range resource.OneOrMany(field.Value) {
		written, isText := value.Text()
		if allowed := is.Element().Enum; isText && allowed != nil && !slices.Contains(allowed, written) && m.values[field.Entry] == nil {
			m.leave(fmt.Sprintf("change %s, which can no longer be %s", strings.Join(path, "."), text.Quote(written)))
		}
		if value.Kind() == eval.Object {
			m.compare(value.Fields(), was, is, path)
		}
	}
}
