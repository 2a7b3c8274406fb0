package sites

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/syntax"
)

// The names under which the SDK is imported.
const (
	pythonSDK = "pulumi_kubernetes"
	nodeSDK   = "@pulumi/kubernetes"
)

// Mention is a use of one of the SDK's names.
type Mention struct {
	Node *syntax.Node
	// Path is what the node stands for, and Path[At] the first part of Module.
	Path []string
	At   int
	// Module is "batch/v1" or "apiextensions", and Name is "CronJob" or "CustomResource".
	Module, Name string
}

// TypeName is the schema's name of an input class: CronJobSpecPatchArgs gives CronJobSpec.
func (m Mention) TypeName() string {
	name := m.Name
	for _, suffix := range []string{"Dict", "Args", "Init", "Patch"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// PublicPath is a path to the same sort of name, without the file that defines the class.
func (m Mention) PublicPath(path []string) []string {
	file := m.At + strings.Count(m.Module, "/") + 1
	if len(path) == file+2 && path[file] != "outputs" {
		return slices.Delete(slices.Clone(path), file, file+1)
	}
	return path
}

// mention resolves a name or a chain of members that ends at a class of the SDK.
// Under wildcard imports the first that exists in the index counts.
func mention(ix *index.Index, node *syntax.Node) (Mention, bool) {
	paths := syntax.Symbols(node)
	for _, path := range paths {
		if path[0] != pythonSDK && path[0] != nodeSDK || len(path) < 3 {
			continue
		}
		found := Mention{Node: node, Path: path, At: 1, Name: path[len(path)-1]}
		if path[1] == "types" && len(path) > 4 {
			found.At = 3 // types.input.batch.v1.CronJob
		}
		found.Module = path[found.At]
		rest := path[found.At+1 : len(path)-1]
		if len(rest) > 0 && index.IsVersion(rest[0]) {
			found.Module, rest = found.Module+"/"+rest[0], rest[1:]
		}
		// What may remain is the file that defines the class.
		inFile := len(rest) == 0 || len(rest) == 1 && (!isClassName(rest[0]) || strings.HasPrefix(found.Name, rest[0]))
		if inFile && isClassName(found.Name) && (len(paths) == 1 || found.existsIn(ix)) {
			return found, true
		}
	}
	return Mention{}, false
}

func (m Mention) existsIn(ix *index.Index) bool {
	switch {
	case ix == nil:
		return true
	case m.Module == "apiextensions":
		return strings.HasPrefix(m.Name, "CustomResource")
	}
	_, isClass := ix.Class(m.Module, m.Name)
	return isClass || ix.InputType(m.Module, m.TypeName()) != nil || slices.Contains(collections, m.Name) && isComponentModule(m.Module)
}

func isComponentModule(module string) bool {
	label, _, _ := strings.Cut(module, "/")
	return label == "helm" || label == "yaml" || label == "kustomize"
}

func isClassName(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func (p *Program) findMentions() []Mention {
	var mentions []Mention
	p.File.Root.Walk(func(node *syntax.Node) {
		isDeclared := node.Parent.Is(syntax.Assign) && node.Parent.Head == node
		if isDeclared || !node.Is(syntax.Member) && !node.Is(syntax.Name) {
			return
		}
		if found, ok := mention(p.Index, node); ok && !slices.ContainsFunc(mentions[max(0, len(mentions)-1):], found.isFileOf) {
			mentions = append(mentions, found)
		}
	})
	slices.SortStableFunc(mentions, func(a, b Mention) int { return a.Node.Span.Start - b.Node.Span.Start })
	return mentions
}

// isFileOf reports whether this is only the Python file in a path such as v1.Lease.Lease.
func (m Mention) isFileOf(outer Mention) bool { return outer.Node.Head == m.Node }

// constructor finds the SDK's class that a call builds: directly, as the base of the enclosing class,
// or through subclasses that have no constructor of their own.
func (p *Program) constructor(callee *syntax.Node) (Mention, bool) {
	const maxAncestors = 20
	for range maxAncestors {
		class := syntax.Resolve(callee)
		switch {
		case callee.Is(syntax.Super) && callee.Head != nil:
			callee = callee.Head
			continue
		case callee.Is(syntax.Super):
			class = callee.Enclosing(syntax.Class)
		case !class.Is(syntax.Class):
			return mention(p.Index, callee)
		case hasConstructor(class):
			return Mention{}, false
		}
		if class == nil || len(class.Head.Items) == 0 {
			break
		}
		callee = class.Head.Items[0]
	}
	return Mention{}, false
}

func hasConstructor(class *syntax.Node) bool {
	return syntax.Declares(class, "__init__") || syntax.Declares(class, "constructor")
}

// argsClass finds the input class of the SDK that a node calls. Without an index, only whether it is one can be relied on.
func argsClass(ix *index.Index, node *syntax.Node) (Mention, bool) {
	if !node.Is(syntax.Call) || node.Value == nil {
		return Mention{}, false
	}
	found, ok := mention(ix, node.Head)
	return found, ok && (strings.HasSuffix(found.Name, "Args") || strings.HasSuffix(found.Name, "ArgsDict"))
}

// Entries lists what an object holds, or what a call of one of the SDK's input classes is given.
func Entries(node *syntax.Node) syntax.Fields {
	resolved := syntax.Resolve(node)
	if _, ok := argsClass(nil, resolved); ok {
		return syntax.FieldsOf(resolved.Value)
	}
	return syntax.FieldsOf(resolved)
}
