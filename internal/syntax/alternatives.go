package syntax

// Alternatives lists what an expression may be, as written: itself, or each arm of a conditional,
// and the object or list that a call is seen to give: an Output's, or that of a function in the file.
func Alternatives(node *Node) []*Node { return new(resolver).alternatives(node, nil) }

func (r *resolver) alternatives(node *Node, found []*Node) []*Node {
	if node == nil || !r.enter() {
		return found
	}
	defer r.leave()
	resolved := r.resolve(node)
	switch _, method := resolved.Method(); {
	case resolved.Is(Choice):
		for _, arm := range resolved.Items {
			found = r.alternatives(arm, found)
		}
		return found
	case resolved.Is(And) && len(resolved.Items) > 1:
		// What the first part yields when it is false is not of the same sort.
		return r.alternatives(resolved.Items[len(resolved.Items)-1], append(found, &Node{Span: resolved.Span}))
	case resolved.Is(Call) && !Changed(resolved):
		for _, result := range r.yields(resolved, method) {
			if value := r.resolve(result); isStructure(value) {
				found = append(found, result)
			}
		}
	}
	return append(found, node)
}

// isStructure reports whether a value is an object or a list, or a call that builds one from keywords or from another list.
func isStructure(value *Node) bool {
	return value.Is(Object) || value.Is(List) || value.Is(Each) || value.Callee() == "map" ||
		value.Is(Call) && value.Value != nil && len(value.Value.Items) > 0 && len(value.Items) == 0
}

// yields lists what a call is seen to give.
func (r *resolver) yields(call *Node, method string) []*Node {
	switch function := r.resolve(call.Head); {
	case method == "apply":
		return r.results(call)
	case (method == "output" || method == "from_input" || method == "secret") && len(call.Items) == 1 && r.symbols(call.Head) != nil:
		return call.Items
	case function.Is(Function) && len(function.Returns()) == 1:
		// With several returns, the arguments may choose among shapes that have nothing in common.
		return function.Returns()
	}
	return nil
}

// results lists what the callback of a call returns.
func (r *resolver) results(call *Node) []*Node {
	if callback := r.resolve(call.Argument(0)); callback.Is(Function) {
		return callback.Returns()
	}
	return nil
}

// Elements lists the elements of a list that can be seen, through spreads, sums, comprehensions and map.
func Elements(node *Node) []*Node { return new(resolver).elements(node, nil) }

func (r *resolver) elements(node *Node, found []*Node) []*Node {
	if node == nil || !r.enter() {
		return found
	}
	defer r.leave()
	for _, alternative := range r.alternatives(node, nil) {
		list := r.resolve(alternative)
		switch list.Kind {
		case List:
			r.steps += len(list.Items) / 8
			for _, item := range list.Items {
				if item.Is(Spread) {
					found = r.elements(item.Value, found)
				} else {
					found = append(found, item)
				}
			}
		case Each:
			found = append(found, list.Value)
		case Join:
			for _, part := range list.Items {
				found = r.elements(part, found)
			}
		case Call:
			found = r.elementsOfCall(list, found)
		}
		found = append(found, appended(list)...)
	}
	return found
}

func (r *resolver) elementsOfCall(call *Node, found []*Node) []*Node {
	receiver, _ := call.Method()
	switch call.Callee() {
	case "map":
		return append(found, r.results(call)...)
	case "flatMap":
		for _, result := range r.results(call) {
			found = r.elements(result, found)
		}
	case "concat", "list", "tuple", "set", "frozenset", "Set":
		for _, part := range append([]*Node{receiver}, call.Items...) {
			found = r.elements(part, found)
		}
	}
	return found
}

// appended lists what is pushed onto a list through the name that holds it.
func appended(list *Node) []*Node {
	var values []*Node
	if binding := declaredAs(list); binding != nil {
		for _, use := range binding.Uses {
			if call := use.Parent.Parent; isAppend(call) && call.Head.Head == use {
				values = append(values, call.Items...)
			}
		}
	}
	return values
}

func isAppend(call *Node) bool {
	_, method := call.Method()
	return method == "append" || method == "push"
}

// SeenWhole reports whether Elements lists everything that a list can hold.
func SeenWhole(node *Node) bool { return new(resolver).seenWhole(node) }

func (r *resolver) seenWhole(node *Node) bool {
	if node == nil || !r.enter() {
		return false
	}
	defer r.leave()
	list := r.resolve(node)
	whole := list.Kind == List || list.Kind == Each || list.Kind == Join || list.Kind == Choice ||
		list.Callee() == "map" && len(r.results(list)) > 0
	for _, item := range list.Items {
		switch {
		case list.Kind == List && item.Is(Spread):
			whole = whole && r.seenWhole(item.Value)
		case list.Kind == Join || list.Kind == Choice:
			whole = whole && r.seenWhole(item)
		}
	}
	return whole && !Changed(list)
}
