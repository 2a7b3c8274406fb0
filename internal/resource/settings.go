package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/pulumifile"
	"pulumi-k8s-ls/internal/spelling"
)

// stackInput is what a program reads from its stack: a Setting, or the stack's name.
type stackInput interface {
	in(stack pulumifile.Stack) (string, pulumifile.Presence)
	// kind is what the program gets for a plain value. It is unknown for an object.
	kind() eval.Kind
}

// Setting is a value in a stack's settings.
type Setting struct {
	// Namespace is empty for the project's own.
	Namespace string
	// Path is the key, and then the keys within its value.
	Path []string
	// Overrides means that it is taken whenever the stack has it, and on no further condition.
	Overrides bool

	readAs eval.Kind
}

func (s Setting) in(stack pulumifile.Stack) (string, pulumifile.Presence) {
	return stack.Setting(s.Namespace, s.Path...)
}

func (s Setting) kind() eval.Kind { return s.readAs }

type stackName struct{}

func (stackName) in(stack pulumifile.Stack) (string, pulumifile.Presence) {
	if stack.Name == "" {
		return "", pulumifile.Hidden
	}
	return stack.Name, pulumifile.Given
}

func (stackName) kind() eval.Kind { return eval.Text }

// note has a symbol stand for an input, also in a path.
func (r *recorder) note(m *eval.Machine, value eval.Value, input stackInput) {
	r.inputs[value.Symbol()] = input
	m.AllowInPaths(value)
}

// noteConfig remembers the namespace that an instance of Config reads.
func (r *recorder) noteConfig(m *eval.Machine, call *eval.Call, config eval.Value) {
	name := m.View(m.Argument(call, 0, "name"))
	isOwn := name.Kind() == eval.Null || name.Symbol() != nil && spelling.Fold(r.targetOf(name.Symbol().Maker).own) == "getproject"
	if namespace, known := name.Text(); (known || isOwn) && config.Symbol() != nil {
		r.namespaces[config.Symbol()] = namespace
		config.Symbol().HasOwnMethods = true
	}
}

var plainGetters = map[string]eval.Kind{
	"get": eval.Text, "require": eval.Text, "getobject": eval.Unknown, "requireobject": eval.Unknown,
	"getboolean": eval.Bool, "requireboolean": eval.Bool, "getbool": eval.Bool, "requirebool": eval.Bool,
}

// readSetting handles the methods of Config that give a plain string, boolean or object.
func (r *recorder) readSetting(m *eval.Machine, call *eval.Call) (eval.Value, bool) {
	namespace, isKnown := r.namespaces[call.Receiver.Symbol()]
	if !isKnown {
		return eval.Value{}, false
	}
	key, hasKey := m.View(m.Argument(call, 0, "key")).Text()
	kind, isPlain := plainGetters[spelling.Fold(call.Method)]
	if !hasKey || !isPlain {
		return eval.Value{}, false
	}
	value := consultByKey(m, call)
	if value.Symbol() != nil {
		r.note(m, value, Setting{Namespace: namespace, Path: []string{key}, readAs: kind})
		value.Symbol().MayBeLeftOut = call.Method != "require"
	}
	return value, true
}

// requiredTypes takes any number for an integer, which it may well be.
var requiredTypes = map[string]index.Type{
	"require": index.String, "requirebool": index.Boolean, "requireboolean": index.Boolean,
	"requireint": index.Integer, "requirefloat": index.Integer, "requirenumber": index.Integer,
}

// SettingType is the type of a part that is a required setting, as it is read. For any other it is Any.
func (p *Part) SettingType() index.Type {
	setting := p.Value.Symbol()
	if setting == nil || setting.Maker == nil || p.Resource == nil || p.Resource.send == nil {
		return index.Any
	}
	_, isOfConfig := p.Resource.send.run.namespaces[setting.Maker.Owner]
	mayBeRuledOut := setting.IsInspected() || p.Value.Conditional() // the evaluator cannot answer a test of its type
	if !isOfConfig || mayBeRuledOut || setting.MayHaveChanged() {
		return index.Any
	}
	return requiredTypes[spelling.Fold(setting.Maker.Key)]
}

// consultByKey gives the same value for each read of a setting, whatever its default.
func consultByKey(m *eval.Machine, call *eval.Call) eval.Value {
	byKey := *call
	byKey.Args, byKey.Keywords = []eval.Value{m.Argument(call, 0, "key")}, eval.Value{}
	return m.Consult(&byKey)
}

// isGetter reports whether a call reads a setting that may be left out, of whatever type.
func (r *recorder) isGetter(call *eval.Call) bool { return r.isOfConfig(call, "get") }

func (r *recorder) isOfConfig(call *eval.Call, methodPrefix string) bool {
	receiver := call.Receiver.Symbol()
	return receiver != nil && strings.HasPrefix(call.Method, methodPrefix) && r.targetOf(receiver.Maker).own == "Config"
}

// asRead is a setting as a method of Config gives it: never missing if it is required, and else with its default.
func (r *recorder) asRead(m *eval.Machine, call *eval.Call, setting eval.Value) eval.Value {
	if symbol := setting.Symbol(); symbol != nil && r.isOfConfig(call, "require") {
		symbol.IsGiven = true
	}
	if !r.sdk.TakesDefaults || !r.isGetter(call) {
		return setting
	}
	return m.OrElse(setting, m.Argument(call, 1, "default"))
}

// inputFor finds what a symbol stands for: the stack's name, a setting, or a part of one. It is nil for any other.
func (r *Recording) inputFor(symbol *eval.Symbol) stackInput {
	root, keys := symbol.Root()
	if keys == nil {
		return r.inputs[root]
	}
	setting, isSetting := r.inputs[root].(Setting)
	if !isSetting {
		return nil
	}
	setting.Path = slices.Concat(setting.Path, keys)
	return setting
}

// settingOf is nil for a value that is no setting, nor a part of one.
func (r *Recording) settingOf(value eval.View) *Setting {
	if value.Symbol() == nil {
		return nil
	}
	setting, isSetting := r.inputFor(value.Symbol()).(Setting)
	if !isSetting {
		return nil
	}
	setting.Overrides = value.StandsIfGiven()
	return &setting
}
