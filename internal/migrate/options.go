package migrate

import (
	"pulumi-k8s-ls/internal/sites"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// additions are what a fix puts into a resource's options. An empty one is left out.
type additions struct {
	aliasType, ignoredPath string
}

// canAddOptions reports whether a resource's options can be reached, or are surely absent.
func (p *Planner) canAddOptions(site *sites.Site) bool {
	_, reachable := p.program.OptionsArgument(site)
	return reachable && site.Role != sites.Manifest && (site.Call.Value != nil || site.Call.Argument(1) != nil)
}

// addOptions gives nothing if the options cannot be reached.
func (p *Planner) addOptions(site *sites.Site, added additions) []text.Edit {
	if !p.canAddOptions(site) {
		return nil
	}
	w := &optionsWriter{File: p.program.File, call: site.Call, manner: p.program.File.MannerAt(site.Call, false)}
	w.manner.Keywords, w.manner.QuotedKeys = false, false
	options, _ := p.program.OptionsArgument(site)
	var edits []text.Edit
	if site.Call.Value == nil {
		edits = w.inObject(options, added)
	} else {
		edits = w.inResourceOptions(options, added)
	}
	if w.failed {
		return nil
	}
	return append(w.imports, edits...)
}

type optionsWriter struct {
	*syntax.File
	call    *syntax.Node
	manner  syntax.Manner
	imports []text.Edit
	failed  bool
}

// name spells a member of Pulumi's own package, and imports that if need be.
func (w *optionsWriter) name(path ...string) string {
	name, imports := w.NameOf(w.call.Head, path, "pulumi")
	w.imports, w.failed = append(w.imports, imports...), w.failed || name == ""
	return name
}

// inObject is for the Node SDK, whose options are a plain object.
func (w *optionsWriter) inObject(options *syntax.Node, added additions) []text.Edit {
	var lists syntax.Entries
	if added.aliasType != "" {
		lists = append(lists, entry("aliases", syntax.Exprs{syntax.Entries{entry("type", syntax.Str(added.aliasType))}}))
	}
	if added.ignoredPath != "" {
		lists = append(lists, entry("ignoreChanges", syntax.Exprs{syntax.Str(added.ignoredPath)}))
	}
	if options == nil {
		return w.Append(w.call, w.manner.Write(lists))
	}
	if options.Is(syntax.Null) {
		return w.Replace(options, lists)
	}
	if edits := w.extend(options, options, lists); edits != nil {
		return edits
	}
	return w.merge(options, w.name("@pulumi/pulumi", "mergeOptions"), lists)
}

// inResourceOptions is for the Python SDK, whose options and aliases are classes.
func (w *optionsWriter) inResourceOptions(options *syntax.Node, added additions) []text.Edit {
	var lists syntax.Entries
	if added.aliasType != "" {
		alias := syntax.Construct{Callee: w.name("pulumi", "Alias"), Keywords: syntax.Entries{entry("type_", syntax.Str(added.aliasType))}}
		lists = append(lists, entry("aliases", syntax.Exprs{alias}))
	}
	if added.ignoredPath != "" {
		lists = append(lists, entry("ignore_changes", syntax.Exprs{syntax.Str(added.ignoredPath)}))
	}
	if sites.CallsPulumi(options, "ResourceOptions") && len(options.Items) == 0 {
		if edits := w.extend(options, options.Value, lists); edits != nil {
			return edits
		}
	}
	fresh := syntax.Construct{Callee: w.name("pulumi", "ResourceOptions"), Keywords: lists}
	if options == nil {
		return w.Append(w.call, "opts="+w.manner.Write(fresh))
	}
	if options.Is(syntax.Null) {
		return w.Replace(options, fresh)
	}
	return w.merge(options, fresh.Callee+".merge", fresh)
}

// extend adds to the lists of options that are written in place and seen whole.
func (w *optionsWriter) extend(owner, object *syntax.Node, lists syntax.Entries) []text.Edit {
	fields := syntax.FieldsOf(object)
	if !object.Is(syntax.Object) || object.Has(syntax.Merged) || fields.Open || len(fields.Sources) > 1 {
		return nil
	}
	keys := w.manner
	keys.Keywords = object.Has(syntax.Keywords)
	var edits []text.Edit
	var missing []string
	for _, list := range lists {
		elements, _ := list.Value.(syntax.Exprs)
		switch written := fields.Get(list.Key).Value; {
		case written == nil:
			missing = append(missing, keys.Key(list.Key)+w.manner.Write(elements))
		case written.Is(syntax.List) && w.Source[written.Span.Start] == '[':
			edits = append(edits, w.Append(written, w.manner.Write(elements[0]))...)
		default:
			return nil
		}
	}
	if missing != nil {
		edits = append(edits, w.Append(owner, missing...)...)
	}
	return edits
}

func (w *optionsWriter) merge(options *syntax.Node, function string, added syntax.Expr) []text.Edit {
	return []text.Edit{
		{Span: text.At(options.Outer.Start), Text: function + "("},
		{Span: text.At(options.Outer.End), Text: ", " + w.manner.Write(added) + ")"},
	}
}
