package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// arguments are those of a call, under the names of its parameters.
type arguments struct {
	name       eval.View
	positional []eval.Field
	keywords   eval.View
	// more means that some are hidden behind a spread.
	more bool
	// options is absent if there are none. OptionsNode is the argument that gives them, if that is written in the call.
	options     eval.View
	optionsNode *syntax.Node
}

func bind(m *eval.Machine, call *eval.Call, parameters []string) arguments {
	a := arguments{more: call.More, keywords: m.View(call.Keywords)}
	if _, isInput := m.View(call.Arg(1)).Label().(*target); isInput {
		parameters = []string{lang.Name, lang.Args, lang.Options}
	}
	for i, value := range call.Args[:min(len(call.Args), len(parameters))] {
		if parameters[i] == lang.Name {
			a.name = m.View(value)
			continue
		}
		field := eval.Field{Key: parameters[i], Value: m.View(value)}
		if field.Key == lang.Args && isOptions(field.Value) {
			field.Key = lang.Options
		}
		a.positional = append(a.positional, field)
		if field.Key == lang.Options {
			a.options, a.optionsNode = field.Value, call.Node.Argument(i)
		}
	}
	if call.Keywords.HasKey(lang.Name) {
		a.name = m.View(m.Entry(call.Keywords, lang.Name))
	}
	if call.Keywords.HasKey(lang.Options) {
		a.options = m.View(m.Entry(call.Keywords, lang.Options))
		if entry := call.Node.Keyword(lang.Options); entry != nil {
			a.optionsNode = entry.Value
		}
	}
	return a
}

func (a arguments) all() eval.Fields {
	var fields eval.Fields
	if a.keywords.Kind() == eval.Object {
		fields = a.keywords.Fields()
	}
	fields.All, fields.Open = slices.Concat(a.positional, fields.All), fields.Open || a.more
	return fields
}

func (a arguments) named(name string) eval.Field { return a.all().Get(name) }

// object is the one argument that holds the body, if there is one.
func (a arguments) object() eval.View {
	for _, field := range a.positional {
		if field.Key == lang.Args {
			return field.Value
		}
	}
	if a.keywords.Kind() == eval.Object {
		return a.named(lang.Args).Value
	}
	return eval.View{}
}

// bodies lists what the resource may be given: each arm of the object, or else the other arguments.
func (a arguments) bodies() []eval.Fields {
	var bodies []eval.Fields
	for arm := range a.object().Arms() {
		if arm.Kind() == eval.Object {
			bodies = append(bodies, arm.Fields())
		}
	}
	if bodies != nil {
		return bodies
	}
	fields := a.all()
	fields.Open = fields.Open || a.object().Exists() && a.object().Kind() != eval.Null
	fields.All = slices.DeleteFunc(fields.All, func(field eval.Field) bool {
		return field.Key == lang.Name || field.Key == lang.Args || field.Key == lang.Options
	})
	return []eval.Fields{fields}
}

func (a arguments) body() eval.Fields { return a.bodies()[0] }

// hidesOptions reports whether options may be given in a way that cannot be seen.
func (a arguments) hidesOptions() bool {
	if a.options.Exists() {
		return false
	}
	mayBeOptions := a.object().Exists() && a.object().Kind() == eval.Unknown && a.keywords.Kind() == eval.Object
	return a.all().Open || mayBeOptions
}
