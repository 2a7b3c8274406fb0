package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// Options is what a resource's options say about changes to it.
type Options struct {
	ReplaceOnChanges, IgnoreChanges []string
	// Hidden means that there may be more than was seen, and Transformed that some function is handed the resource first.
	Hidden, Transformed bool
	// MayAdopt means that the object may be there already, to be read or imported.
	MayAdopt bool
	// HasTuple means that its aliases or ignored paths are one, which Pulumi cannot merge with a list.
	HasTuple bool
}

// plainOptions labels Python's ResourceOptions, and mergedOptions what merging some gives.
type (
	plainOptions  struct{}
	mergedOptions struct{ parts []eval.View }
)

func isOptions(value eval.View) bool {
	switch value.Label().(type) {
	case plainOptions, *mergedOptions:
		return true
	}
	return false
}

func mergeOptions(m *eval.Machine, call *eval.Call, parts ...eval.Value) eval.Value {
	merged := &mergedOptions{}
	for _, part := range parts {
		merged.parts = append(merged.parts, m.View(part))
	}
	return m.Record(&eval.Call{Node: call.Node, More: true}, merged)
}

// maxOptionParts bounds the objects that one resource's options are merged from.
const maxOptionParts = 64

// optionFields lists every entry of some options, through their arms and merges. It reports whether those are all.
func optionFields(options eval.View) (fields []eval.Field, whole bool) {
	pending, whole := slices.Collect(options.Arms()), true
	for count := 0; len(pending) > 0 && count < maxOptionParts; count++ {
		part := pending[0]
		pending = pending[1:]
		if part.Kind() == eval.Null {
			continue
		}
		own := part.Fields()
		merged, isMerged := part.Label().(*mergedOptions)
		fields = append(fields, own.All...)
		hidesSome := own.Unsure || own.Open && !isMerged
		whole = whole && !hidesSome
		if isMerged {
			for _, inner := range merged.parts {
				pending = slices.AppendSeq(pending, inner.Arms())
			}
		}
	}
	return fields, whole && len(pending) == 0
}

// Options reads the options of the resource, or of the group that loads it.
func (r *Resource) Options() Options {
	if r.Call() == nil {
		return Options{Hidden: true}
	}
	fields, whole := optionFields(r.send.options)
	options := Options{Hidden: !whole || r.send.hidesOptions(), MayAdopt: slices.ContainsFunc(fields, namesExistingObject)}
	for _, field := range fields {
		key := spelling.Fold(field.Key)
		if key == "aliases" || key == "ignorechanges" {
			options.HasTuple = options.HasTuple || field.Value.AnyArm(eval.View.IsTuple)
		}
		switch key {
		case "replaceonchanges":
			options.ReplaceOnChanges = append(options.ReplaceOnChanges, options.paths(field.Value)...)
		case "ignorechanges":
			options.IgnoreChanges = append(options.IgnoreChanges, options.paths(field.Value)...)
		case "transformations", "transforms":
			options.Transformed = options.Transformed || !isNothing(field.Value)
		}
	}
	if MadeBy[Group](r) {
		options.Transformed = options.Transformed || !isNothing(r.send.body().Get("transformations").Value)
	}
	options.Hidden = options.Hidden || slices.ContainsFunc(r.send.transformers, (*transformer).mayAskForReplacement)
	return options
}

// surelyAdopts is false if some run is seen to name no object that is there.
func (r *Resource) surelyAdopts() bool {
	if r.Call() == nil {
		return false
	}
	fields, _ := optionFields(r.send.options)
	return slices.ContainsFunc(fields, func(option eval.Field) bool {
		isNull := func(arm eval.View) bool { return arm.Kind() == eval.Null }
		return namesExistingObject(option) && !option.Value.Conditional() && !option.Value.AnyArm(isNull)
	})
}

func namesExistingObject(option eval.Field) bool {
	return slices.Contains([]string{"id", "import", "urn"}, spelling.Fold(option.Key))
}

// OptionsArgument is where the resource is given its options, or nil if it is surely given none.
// Reachable is false if they may lie behind a spread, or in no call that is seen.
func (r *Resource) OptionsArgument() (argument *syntax.Node, reachable bool) {
	if r.Call() == nil || r.send.hidesOptions() {
		return nil, false
	}
	return r.send.optionsNode, r.send.optionsNode != nil || !r.send.options.Exists()
}

func isNothing(value eval.View) bool {
	items, whole := elementsOf(value)
	return whole && len(items) == 0
}

func (o *Options) paths(list eval.View) []string {
	items, whole := elementsOf(list)
	o.Hidden = o.Hidden || !whole
	var paths []string
	for _, item := range items {
		path, known := item.Text()
		paths = append(paths, path)
		o.Hidden = o.Hidden || !known
	}
	return paths
}

// elementsOf lists each arm of each item of each arm of a list, and reports whether those are all. A null has none.
func elementsOf(list eval.View) (elements []eval.View, whole bool) {
	whole = true
	for arm := range list.Arms() {
		items, isWhole := arm.Items()
		whole = whole && (isWhole || arm.Kind() == eval.Null)
		for _, item := range items {
			elements = slices.AppendSeq(elements, item.Arms())
		}
	}
	return elements, whole
}
