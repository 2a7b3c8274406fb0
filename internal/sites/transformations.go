package sites

import (
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// noteTransformations remembers the first parameter of each function in a list of transformations.
func (f *finder) noteTransformations(list *syntax.Node) {
	for _, element := range syntax.Elements(list) {
		for _, arm := range syntax.Alternatives(element) {
			candidates := []*syntax.Node{arm}
			if call := syntax.Resolve(arm); call.Is(syntax.Call) && syntax.Resolve(call.Head).Is(syntax.Function) {
				candidates = syntax.Resolve(call.Head).Returns() // a factory
			}
			for _, candidate := range candidates {
				if function := syntax.Resolve(candidate); function.Is(syntax.Function) && len(function.Items) > 0 {
					f.receivers[function.Items[0]] = true
				}
			}
		}
	}
}

// noteSignature takes a function for a transformation, wherever it is listed, if it has the parameters that Pulumi's docs give one.
func (f *finder) noteSignature(function *syntax.Node) {
	if len(function.Items) == 2 && objectParameter.MatchString(function.Items[0].Span.In(f.File.Source)) &&
		strings.HasPrefix(strings.TrimPrefix(function.Items[1].Span.In(f.File.Source), "_"), "opts") && f.usesPulumi {
		f.receivers[function.Items[0]] = true
	}
}

var objectParameter = regexp.MustCompile(`^obj($|\s*:)`)

// receiver is the parameter of the transformation whose object a node stands for, or nil.
func (f *finder) receiver(node *syntax.Node) *syntax.Node {
	node = syntax.Resolve(node)
	if owner, key, ok := syntax.Access(node); ok && key == "props" && f.importsSDK {
		node = owner // a resource transformation gets the object inside its argument
	}
	if f.receivers[node] {
		return node
	}
	return nil
}

// test is a value that one key of a transformation's object is compared with, or given.
type test struct {
	receiver *syntax.Node
	key      string
	Slot
}

// subject recognizes obj.kind and obj.apiVersion.
func (f *finder) subject(node *syntax.Node) (test, bool) {
	owner, key, ok := syntax.Access(node)
	found := test{receiver: f.receiver(owner), key: key}
	return found, ok && found.receiver != nil && (key == "kind" || key == "apiVersion")
}

func (f *finder) transformationStep(node *syntax.Node) {
	if len(f.receivers) == 0 {
		return
	}
	switch node.Kind {
	case syntax.Compare:
		for _, tests := range f.comparisons(node) {
			f.addTests(Comparison, node, tests)
		}
	case syntax.Switch:
		for _, arm := range node.Items {
			for _, pattern := range arm.Items {
				for _, tests := range f.matches(node.Head, pattern) {
					f.addTests(Comparison, pattern, tests)
				}
			}
		}
	case syntax.Assign:
		for _, tests := range f.matches(node.Head, node.Value) {
			f.addTests(Assignment, node, append(tests, f.assignedBeside(node, tests[0])...))
		}
	}
}

// comparisons lists the ways in which a comparison can hold. Each is a set of tests that hold together.
func (f *finder) comparisons(compare *syntax.Node) [][]test {
	if !strings.HasSuffix(compare.Text, "in") {
		return append(f.matches(compare.Head, compare.Value), f.matches(compare.Value, compare.Head)...)
	}
	var ways [][]test
	for _, element := range syntax.Elements(compare.Value) {
		ways = append(ways, f.matches(compare.Head, element)...)
	}
	return ways
}

// matches reads a value or a pattern that a subject is held against: a key, a tuple of keys, or the object.
func (f *finder) matches(subject, value *syntax.Node) [][]test {
	var ways [][]test
	for _, arm := range syntax.Alternatives(value) {
		var together []test
		add := func(found test, node *syntax.Node) {
			found.Node = node
			found.Text, found.Known = syntax.Text(node)
			found.Conditional = node != value && arm == node
			together = append(together, found)
		}
		if found, ok := f.subject(subject); ok {
			add(found, arm)
		} else if subject.Is(syntax.List) && arm.Is(syntax.List) && len(subject.Items) == len(arm.Items) {
			for i, item := range subject.Items {
				if found, ok := f.subject(item); ok {
					add(found, arm.Items[i])
				}
			}
		} else if receiver := f.receiver(subject); receiver != nil && arm.Has(syntax.InType) {
			for _, entry := range arm.Items {
				if entry.Text == "kind" || entry.Text == "apiVersion" {
					add(test{receiver: receiver, key: entry.Text}, entry.Value)
				}
			}
		}
		if together != nil {
			ways = append(ways, together)
		}
	}
	return ways
}

// assignedBeside finds what the other key is given in the same block.
func (f *finder) assignedBeside(assign *syntax.Node, own test) []test {
	for _, other := range assign.Parent.Items {
		if found, ok := f.subject(other.Head); ok && other.Is(syntax.Assign) && found.receiver == own.receiver && found.key != own.key {
			found.Node = other.Value
			found.Text, found.Known = syntax.Text(other.Value)
			return []test{found}
		}
	}
	return nil
}

// addTests makes a site of some tests, and completes it with what the conditions around it say.
func (f *finder) addTests(role Role, node *syntax.Node, tests []test) {
	site := Site{Role: role, Node: node, Loose: true}
	if negated := node.Is(syntax.Compare) && !isPositive(node); !negated {
		tests = append(f.guards(node, tests[0].receiver), tests...)
	}
	for _, one := range tests {
		if one.key == "kind" {
			site.Kind = one.unlessPattern()
		} else {
			site.APIVersion = one.unlessPattern()
		}
	}
	f.add(site)
}

func isPositive(compare *syntax.Node) bool { return compare.Text == "==" || compare.Text == "in" }

// guards lists what must hold of the object for a node to be reached, the nearest last.
func (f *finder) guards(node, receiver *syntax.Node) []test {
	var held []test
	for at := node; at.Parent != nil && !at.Is(syntax.Function); at = at.Parent {
		var found []test
		switch parent := at.Parent; {
		case parent.Is(syntax.And):
			for _, part := range parent.Items {
				if part != at {
					found = append(found, f.implied(part)...)
				}
			}
		case parent.Is(syntax.If) && parent.Value == at:
			found = f.implied(parent.Head)
		case parent.Is(syntax.Case) && parent.Value == at && len(parent.Items) == 1:
			found = onlyWay(f.matches(parent.Parent.Head, parent.Items[0]))
		}
		for _, one := range found {
			if one.receiver != receiver || f.assignedBefore(at, node, one) {
				continue
			}
			// Only a literal in the same condition shares the blame, and only with a value that has no alternative.
			if !at.Parent.Is(syntax.And) || node.Text != "==" {
				one.Node = nil
			}
			held = append(held, one)
		}
	}
	slices.Reverse(held)
	return held
}

// implied lists the tests that hold whenever a condition does.
func (f *finder) implied(condition *syntax.Node) []test {
	if condition.Is(syntax.Compare) && isPositive(condition) {
		return onlyWay(f.comparisons(condition))
	}
	var tests []test
	if condition.Is(syntax.And) {
		for _, part := range condition.Items {
			tests = append(tests, f.implied(part)...)
		}
	}
	return tests
}

func onlyWay(ways [][]test) []test {
	if len(ways) != 1 {
		return nil
	}
	return ways[0]
}

// assignedBefore reports whether a guarded block may change a tested key on its way to a node or,
// if the node is itself a change, anywhere.
func (f *finder) assignedBefore(block, node *syntax.Node, tested test) bool {
	changed := false
	block.Walk(func(other *syntax.Node) {
		if other.Is(syntax.Assign) && other != node && (other.Span.Start < node.Span.Start || node.Is(syntax.Assign)) {
			found, ok := f.subject(other.Head)
			changed = changed || ok && other.Head.Is(syntax.Member) && found.key == tested.key
		}
	})
	return changed
}
