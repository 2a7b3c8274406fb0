package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/spelling"
)

// pulumiCall handles a call of Pulumi's own package.
func (r *recorder) pulumiCall(m *eval.Machine, call *eval.Call, path string) eval.Value {
	name := path[strings.LastIndex(path, ".")+1:]
	switch spelling.Fold(name) {
	case "output", "frominput", "secret", "unsecret":
		return m.Box(m.Resolved(m.Argument(call, 0, "val")), call.Node)
	case "all":
		return m.Box(m.Resolved(r.gathered(m, call)), call.Node)
	case "concat":
		if !call.More {
			return m.Box(m.Concatenate(call.Node, unboxAll(m, call.Args)...), call.Node)
		}
	case "format":
		unboxed := *call
		unboxed.Args, unboxed.Keywords = unboxAll(m, call.Args), m.Resolved(call.Keywords)
		return m.Box(m.Format(&unboxed), call.Node)
	case "isinstance":
		if strings.HasPrefix(path, "Output.") {
			return m.IsBox(call.Arg(0), call.Node)
		}
	case "jsonstringify", "jsondumps":
		written := m.Consult(call)
		m.WrittenFrom(written, call.Arg(0))
		return m.Box(written, call.Node)
	case "config":
		config := m.Consult(call)
		r.noteConfig(m, call, config)
		return config
	case "getstack":
		name := m.Consult(call)
		r.note(m, name, stackName{})
		name.Symbol().IsGiven = true
		return name
	case "getproject":
		name := m.Consult(call)
		name.Symbol().IsGiven = true
		return name
	case "stackreference":
		stack := m.Consult(call)
		stack.Symbol().ComesLater = func(member string) bool { return member == "outputs" }
		return stack
	case "fileasset":
		asset := m.Fresh(call.Node)
		asset.Symbol().Label = fileAsset{m.View(m.Argument(call, 0, "path"))}
		return asset
	case "stringasset":
		asset := m.Fresh(call.Node)
		asset.Symbol().Label = stringAsset{m.View(m.Argument(call, 0, "text"))}
		return asset
	case "resourceoptions":
		return m.Record(call, plainOptions{})
	case "resourcetransformationresult", "resourcetransformresult":
		return m.Record(call, transformed{})
	case "mergeoptions", "merge":
		parts := slices.Clone(call.Args)
		for _, keyword := range []string{"opts1", "opts2"} {
			if call.Keywords.HasKey(keyword) {
				parts = append(parts, m.Entry(call.Keywords, keyword))
			}
		}
		return mergeOptions(m, call, parts...)
	case "registerstacktransformation", "registerresourcetransform", "registerstacktransform":
		for arm := range m.View(call.Arg(0)).Arms() {
			r.ofStack = append(r.ofStack, r.watch(m, arm))
		}
	case "componentresource":
		const optionsPosition = 3
		r.componentTypes = append(r.componentTypes, m.View(m.Argument(call, 0, "t")).Written())
		options := m.Argument(call, optionsPosition, lang.Options)
		component := r.result(m, call, r.madeWith(m, m.View(options)))
		r.initialize(m, call)
		return component
	}
	return m.Consult(call)
}

// initialize runs the method to which the constructor of a component hands its arguments.
func (r *recorder) initialize(m *eval.Machine, call *eval.Call) {
	const argumentsPosition = 2
	if r.sdk.Initializer == "" || call.Instance.Kind() != eval.Object {
		return
	}
	if method := m.Member(call.Instance, r.sdk.Initializer, call.Node); method.Kind() == eval.Function {
		m.Later(method, call.Node, call.Arg(argumentsPosition))
	}
}

// gathered is what all is given.
func (r *recorder) gathered(m *eval.Machine, call *eval.Call) eval.Value {
	switch {
	case !r.sdk.GathersArguments:
		return call.Arg(0)
	case call.Keywords.Kind() == eval.Object:
		return call.Keywords
	case call.More:
		return m.Fresh(call.Node)
	}
	return m.NewList(call.Node, call.Args...)
}

func unboxAll(m *eval.Machine, values []eval.Value) []eval.Value {
	unboxed := make([]eval.Value, len(values))
	for i, value := range values {
		unboxed[i] = m.Unbox(value)
	}
	return unboxed
}
