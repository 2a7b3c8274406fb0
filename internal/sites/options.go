package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// Options is what a resource's options say about changes to it.
type Options struct {
	ReplaceOnChanges, IgnoreChanges []string
	// Hidden means that there may be more than was seen, and Transformed that some function is handed the resource first.
	Hidden, Transformed bool
}

// OptionsArgument finds where a resource is given its options. It is nil if it is surely given none.
// Reachable is false if they may lie behind a spread, or in a call that is not in the file.
func (p *Program) OptionsArgument(site *Site) (argument *syntax.Node, reachable bool) {
	call := site.Call
	if call == nil || slices.ContainsFunc(call.Items, func(item *syntax.Node) bool { return item.Is(syntax.Spread) }) {
		return nil, false
	}
	if call.Value == nil {
		return call.Argument(2), true
	}
	keywords := syntax.FieldsOf(call.Value)
	if named := keywords.Get("opts"); named.Entry != nil {
		return named.Value, named.Entry.Parent == call.Value
	}
	if argument = p.positionalOptions(site); argument != nil {
		return argument, true
	}
	isAmbiguous := site.Role != Custom && len(call.Items) > 1 && site.Fields.Object == call.Value
	return nil, !keywords.Open && !isAmbiguous
}

// positionalOptions is for Python, where options follow an Args object, the name, or all of a CustomResource's parts.
func (p *Program) positionalOptions(site *Site) *syntax.Node {
	const afterParts = 5
	call := site.Call
	_, takesArgs := argsClass(p.Index, syntax.Resolve(call.Argument(1)))
	switch {
	case takesArgs || site.Role == Typed && len(call.Items) == 3:
		return call.Argument(2)
	case site.Role == Custom:
		return call.Argument(afterParts)
	case CallsPulumi(syntax.Resolve(call.Argument(1)), "ResourceOptions"):
		return call.Argument(1)
	}
	return nil
}

// CallsPulumi reports whether a node calls a member of Pulumi's own package.
func CallsPulumi(call *syntax.Node, member ...string) bool {
	return call.Is(syntax.Call) && slices.ContainsFunc(syntax.Symbols(call.Head), func(path []string) bool {
		isPulumi := path[0] == "pulumi" || path[0] == "@pulumi/pulumi"
		return isPulumi && len(path) > len(member) && slices.Equal(path[len(path)-len(member):], member)
	})
}

// OptionsOf reads the options of a resource, or of the group that loads it.
func (p *Program) OptionsOf(site *Site) Options {
	argument, reachable := p.OptionsArgument(site)
	options := Options{Hidden: !reachable || p.rewritesOptions()}
	options.read(argument, 0)
	if site.Role == Manifest && site.Call != nil {
		group := p.arguments(site.Call)
		options.Transformed = options.Transformed || !isNothing(group.Get("transformations").Value)
	}
	return options
}

func isNothing(value *syntax.Node) bool {
	value = syntax.Resolve(value)
	return value == nil || value.Is(syntax.Null) || value.Is(syntax.List) && len(value.Items) == 0 && !syntax.Changed(value)
}

func (o *Options) read(node *syntax.Node, depth int) {
	const maxMerges = 6
	if isNothing(node) {
		return
	}
	value := syntax.Resolve(node)
	var parts []*syntax.Node
	switch {
	case depth > maxMerges || !syntax.Sealed(value, leavesOptionsAlone):
		o.Hidden = true
	case value.Is(syntax.Choice):
		parts = value.Items
	case CallsPulumi(value, "mergeOptions"), CallsPulumi(value, "ResourceOptions", "merge"):
		parts = slices.Clone(value.Items)
		for _, keyword := range syntax.FieldsOf(value.Value).All {
			parts = append(parts, keyword.Value)
		}
	case value.Callee() == "merge" && len(value.Items) == 1:
		parts = []*syntax.Node{value.Head.Head, value.Items[0]}
	case CallsPulumi(value, "ResourceOptions"):
		o.Hidden = o.Hidden || len(value.Items) > 0
		o.readFields(syntax.FieldsOf(value.Value))
	default:
		o.readFields(syntax.FieldsOf(value))
	}
	for _, part := range parts {
		o.read(part, depth+1)
	}
}

// leavesOptionsAlone trusts the calls into packages, which copy the options that they are given.
func leavesOptionsAlone(call *syntax.Node) bool {
	if _, isResource := (&Program{}).constructor(call.Head); isResource || call.Callee() == "merge" {
		return true
	}
	return slices.ContainsFunc(syntax.Symbols(call.Head), func(path []string) bool {
		return strings.HasPrefix(strings.TrimPrefix(path[0], "@"), "pulumi")
	})
}

func (o *Options) readFields(fields syntax.Fields) {
	o.Hidden = o.Hidden || fields.Open
	for _, source := range fields.Sources {
		o.Hidden = o.Hidden || syntax.Changed(source)
	}
	for _, field := range fields.All {
		switch spelling.Fold(field.Key) {
		case "replaceonchanges":
			o.ReplaceOnChanges = append(o.ReplaceOnChanges, o.paths(field.Value)...)
		case "ignorechanges":
			o.IgnoreChanges = append(o.IgnoreChanges, o.paths(field.Value)...)
		case "transformations", "transforms":
			o.Transformed = o.Transformed || !isNothing(field.Value)
		}
	}
}

func (o *Options) paths(list *syntax.Node) []string {
	if isNothing(list) {
		return nil
	}
	o.Hidden = o.Hidden || !syntax.SeenWhole(list)
	var paths []string
	for _, element := range syntax.Elements(list) {
		path, known := syntax.Text(element)
		paths, o.Hidden = append(paths, path), o.Hidden || !known
	}
	return paths
}

var registrars = []string{
	"registerStackTransformation", "registerResourceTransform", "registerStackTransform",
	"register_stack_transformation", "register_resource_transform", "register_stack_transform",
}

// findOptionRewrites reports whether a transformation of the whole stack, or of some parent, may ask for replacements.
func (p *Program) findOptionRewrites() bool {
	found := false
	p.File.Root.Walk(func(node *syntax.Node) {
		switch {
		case slices.Contains(registrars, node.Callee()) && CallsPulumi(node, node.Callee()):
			function := syntax.Resolve(node.Argument(0))
			found = found || !function.Is(syntax.Function) || setsReplaceOnChanges(function)
		case node.Is(syntax.Entry) && (node.Text == "transformations" || node.Text == "transforms"):
			for _, element := range syntax.Elements(node.Value) {
				found = found || setsReplaceOnChanges(syntax.Resolve(element))
			}
		}
	})
	return found
}

func setsReplaceOnChanges(function *syntax.Node) bool {
	sets := false
	function.Walk(func(node *syntax.Node) {
		isKey := node.Is(syntax.Entry) || node.Is(syntax.Member)
		sets = sets || isKey && spelling.Fold(node.Text) == "replaceonchanges"
	})
	return sets
}
