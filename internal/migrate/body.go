package migrate

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/stack"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// rewriters holds, by kind, what changes a body between versions. Kinds that are not here are left to their authors.
var rewriters = map[string]func(*rewrite, object){
	"Ingress":                        rewriteIngress,
	"Deployment":                     rewriteWorkload,
	"DaemonSet":                      rewriteWorkload,
	"ReplicaSet":                     rewriteWorkload,
	"StatefulSet":                    rewriteWorkload,
	"HorizontalPodAutoscaler":        rewriteAutoscaler,
	"MutatingWebhookConfiguration":   rewriteWebhooks,
	"ValidatingWebhookConfiguration": rewriteWebhooks,
	"PodDisruptionBudget":            checkBudget,
	"PriorityLevelConfiguration":     rewritePriorityLevel,
	"PodSecurityPolicy":              func(*rewrite, object) {}, // its caveat is about a later release
}

// rewrite collects the changes to one body.
type rewrite struct {
	Step
	file *syntax.File
	// changes is the migration table's account of what differs.
	changes string
	edits   []text.Edit
	// classes lists the input classes that the edits call.
	classes []inputClass
	// moved lists the keys that the new body no longer has.
	moved []string
	// paths lead to the fields that change, and restated to those that only spell out what the object has.
	paths, restated []stack.Path
	keys            keyChanges
	// opened holds the objects and the calls of input classes that were looked at.
	opened []*syntax.Node
	byHand []string
	// unsure marks edits whose effect reaches further, and spoilt one that could not be written.
	unsure, spoilt bool
}

// inputClass is a class that is called inside the call of another, at whose name it can be imported.
type inputClass struct {
	name string
	at   *syntax.Node
}

func (p *Planner) body(step Step) *rewrite {
	migration := index.MigrationBetween(step.From.Pair, step.To.Pair)
	r := &rewrite{Step: step, file: p.program.File, keys: newKeyChanges(), changes: migration.Changes, unsure: migration.Effort == ""}
	site := step.Site
	switch rewriter := rewriters[step.From.Kind]; {
	case site.Role > sites.Manifest || site.Read:
	case migration.Changes == "":
		if back := index.MigrationBetween(step.To.Pair, step.From.Pair); back.Changes != "" {
			r.leave("undo what the later version changed (" + back.Changes + ")")
		}
	case rewriter == nil || migration.Effort == "" || site.Class.Variant == "List":
		r.leave(r.changes)
	default:
		rewriter(r, object{Fields: site.Fields, rewrite: r, typed: site.Role == sites.Typed})
	}
	if r.spoilt { // half a rewrite is harder to finish than none
		return &rewrite{Step: step, file: r.file, keys: newKeyChanges(), byHand: []string{r.changes}}
	}
	return r
}

// leave notes a change that cannot be written.
func (r *rewrite) leave(change string) {
	if !slices.Contains(r.byHand, change) {
		r.byHand = append(r.byHand, change)
	}
}

// unseen notes that part of the body is out of sight, so that any of the version's changes may be due there.
func (r *rewrite) unseen() { r.leave("what is out of the fix's reach (" + r.changes + ")") }

// object is an object in the body. Its zero Fields stand for one that is absent.
type object struct {
	syntax.Fields
	*rewrite
	// typed means that the SDK translates its keys, and class names the input class that it is written with.
	typed bool
	class string
	path  stack.Path
}

func (o object) exists() bool { return o.Object != nil }

func (o object) get(key string) syntax.Field {
	field := o.Get(key)
	if o.typed {
		field = o.Get(key, syntax.SnakeCase(key))
	}
	if field.Value.Is(syntax.Null) { // the same as none, and the new version's input class may not take it
		if field.Entry != nil && o.file.Editable(field.Entry) {
			o.remove(field)
		}
		return syntax.Field{}
	}
	if field.Value == nil && o.Open || field.Value != nil && !field.Certain() && field.Entry != nil {
		o.unseen()
	}
	return field
}

func (o object) has(key string) bool { return o.get(key).Value != nil }

// lacks reports whether a key is surely absent from a whole object. A patch lacks nothing.
func (o object) lacks(key string) bool {
	return o.exists() && !o.has(key) && !o.Open && !o.Site.Patch
}

func (o object) pathTo(key string) stack.Path { return append(slices.Clip(o.path), key) }

// open looks into the value under a key, or one of its elements.
func (o object) open(key string, node *syntax.Node) object {
	inner := object{Fields: sites.Entries(node), rewrite: o.rewrite, typed: o.typed, path: o.pathTo(key)}
	inner.class, o.opened = syntax.Resolve(node).Callee(), append(o.opened, syntax.Resolve(node))
	if !inner.exists() || syntax.Changed(syntax.Resolve(node)) {
		o.unseen()
		inner.Open = true
	}
	return inner
}

// child finds the object at a path.
func (o object) child(path ...string) object {
	for _, key := range path {
		value := o.get(key).Value
		if value == nil {
			return object{rewrite: o.rewrite}
		}
		o = o.open(key, value)
	}
	return o
}

// each lists the objects of a list.
func (o object) each(key string) []object {
	value := o.get(key).Value
	if value != nil && !syntax.SeenWhole(value) {
		o.unseen()
	}
	var objects []object
	for _, element := range syntax.Elements(value) {
		objects = append(objects, o.arms(key, element)...)
	}
	return objects
}

// arms lists the objects that a value may be.
func (o object) arms(key string, value *syntax.Node) []object {
	var objects []object
	for _, arm := range syntax.Alternatives(value) {
		if !arm.Is(syntax.Null) {
			objects = append(objects, o.open(key, arm))
		}
	}
	return objects
}

// change records edits to an entry, or that they could not be made.
func (o object) change(entry *syntax.Node, edit func(syntax.Manner) []text.Edit) {
	if entry == nil || !o.file.Editable(entry) {
		o.spoilt = true
		return
	}
	// Whatever else uses a shared constant gets the new shape too.
	o.unsure = o.unsure || syntax.Shared(entry)
	edits := edit(o.file.MannerAt(entry, o.typed))
	o.edits, o.spoilt = append(o.edits, edits...), o.spoilt || edits == nil
}

// add puts a new entry before an anchor, or else before the last entry.
func (o object) add(anchor syntax.Field, key string, value syntax.Expr) {
	o.paths = append(o.paths, o.pathTo(key))
	o.insert(anchor, key, value)
}

// restate is add for a value that the cluster has worked out and stored already.
func (o object) restate(anchor syntax.Field, key string, value syntax.Expr) {
	o.restated = append(o.restated, o.pathTo(key))
	o.insert(anchor, key, value)
}

func (o object) insert(anchor syntax.Field, key string, value syntax.Expr) {
	o.keys.added[o.Object] = append(o.keys.added[o.Object], key)
	if anchor.Entry == nil && len(o.All) > 0 {
		anchor = o.All[len(o.All)-1]
	}
	o.change(anchor.Entry, func(m syntax.Manner) []text.Edit { return o.file.InsertBefore(anchor.Entry, key, value, m) })
}

// keep writes out the value that the old version gave a field which is left out.
func (o object) keep(anchor syntax.Field, key string, value syntax.Expr) {
	if o.lacks(key) {
		o.add(anchor, key, value)
	}
}

// drop notes that a field goes, and that some keys come in its place.
func (o object) drop(field syntax.Field, successors ...string) {
	o.moved, o.keys.gone[field.Entry] = append(o.moved, field.Key), true
	o.keys.added[o.Object] = append(o.keys.added[o.Object], successors...)
	for _, key := range append(successors, field.Key) {
		o.paths = append(o.paths, o.pathTo(key))
	}
}

func (o object) replace(field syntax.Field, key string, value syntax.Expr) {
	o.drop(field, key)
	o.change(field.Entry, func(m syntax.Manner) []text.Edit { return o.file.Rewrite(field.Entry, key, value, m) })
}

func (o object) rename(from, to string) {
	if field := o.get(from); field.Value != nil {
		o.drop(field, to)
		o.change(field.Entry, func(m syntax.Manner) []text.Edit { return o.file.Rename(field.Entry, to, m) })
	}
}

func (o object) remove(field syntax.Field) {
	if field.Value != nil {
		o.drop(field)
		o.change(field.Entry, func(syntax.Manner) []text.Edit { return o.file.Remove(field.Entry) })
	}
}

// code is a field's value, to be written in another place.
func (o object) code(field syntax.Field) syntax.Expr {
	cannotBeCopied := field.Value.Is(syntax.List) || field.Value.Has(syntax.Incomplete) || field.Value.Span.Len() == 0
	if field.Value.Has(syntax.Embedded) && cannotBeCopied {
		o.spoilt = true
	}
	if field.Value.Has(syntax.Embedded) && field.Value.Is(syntax.Object) {
		var entries syntax.Entries
		for _, inner := range syntax.FieldsOf(field.Value).All {
			entries = append(entries, syntax.KeyValue{Key: inner.Key, Value: o.code(inner)})
		}
		return entries
	}
	return o.file.Code(field.Value)
}

// nested is a new object inside this one: a call of an input class if this is one, since type checkers expect that.
func (o object) nested(class string, entries ...syntax.KeyValue) syntax.Expr {
	if !o.exists() || !strings.HasSuffix(o.class, "Args") || o.Site.Role != sites.Typed || class == "" {
		return syntax.Entries(entries)
	}
	if strings.HasSuffix(o.class, "PatchArgs") {
		class += "Patch"
	}
	o.classes = append(o.classes, inputClass{class + "Args", o.Object.Parent.Head})
	keywords := slices.Clone(entries)
	for i := range keywords {
		keywords[i].Key = syntax.SnakeCase(keywords[i].Key)
	}
	return syntax.Construct{Callee: unspelt(o.classes[len(o.classes)-1]), Keywords: keywords}
}

func entry(key string, value syntax.Expr) syntax.KeyValue {
	return syntax.KeyValue{Key: key, Value: value}
}
