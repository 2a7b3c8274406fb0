package resource

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/spelling"
)

// Setting is a value in a stack's settings.
type Setting struct {
	// Namespace is empty for the project's own.
	Namespace string
	// Path is the key, and then the keys within its value.
	Path []string
	// Overrides means that it is taken whenever the stack has it, and on no further condition.
	Overrides bool
}

// noteConfig remembers the namespace that an instance of Config reads.
func (r *recorder) noteConfig(m *eval.Machine, call *eval.Call, config eval.Value) {
	name := m.View(argument(m, call, "name"))
	if namespace, known := name.Text(); (known || name.Kind() == eval.Null) && config.Symbol() != nil {
		r.settings[config.Symbol()] = Setting{Namespace: namespace}
	}
}

// readSetting handles the methods of Config that give a plain string or object.
func (r *recorder) readSetting(m *eval.Machine, call *eval.Call) (eval.Value, bool) {
	config, isKnown := r.settings[call.Receiver.Symbol()]
	if !isKnown || config.Path != nil {
		return eval.Value{}, false
	}
	key, hasKey := m.View(argument(m, call, "key")).Text()
	isPlain := slices.Contains([]string{"get", "require"}, strings.TrimSuffix(spelling.Fold(call.Method), "object"))
	if !hasKey || !isPlain {
		return eval.Value{}, false
	}
	value := m.Consult(call)
	if value.Symbol() != nil {
		r.settings[value.Symbol()] = Setting{Namespace: config.Namespace, Path: []string{key}}
		value.Symbol().MayBeLeftOut = call.Method != "require"
	}
	return value, true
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
	return m.OrElse(setting, m.DefaultIn(call, "default"))
}

// argument is the first one, which may be given by name.
func argument(m *eval.Machine, call *eval.Call, name string) eval.Value {
	if call.Keywords.HasKey(name) {
		return m.Entry(call.Keywords, name)
	}
	return call.Arg(0)
}

// Piece is a part of a text: what is written out, or a setting. With neither, it is not known.
type Piece struct {
	Text    string
	IsKnown bool
	Setting *Setting
}

// Wording is one way in which a text may come out.
type Wording []Piece

// maxWordings bounds the ways of one text, and maxPieceDepth the templates within templates.
const (
	maxWordings   = 16
	maxPieceDepth = 8
)

// wordings lists the ways in which a value may come out as a text. An absent value has none.
func (r *Recording) wordings(value eval.View, depth int) []Wording {
	var all []Wording
	for arm := range value.Arms() {
		if written, known := arm.Text(); known && !arm.Unsure() {
			all = append(all, Wording{{Text: written, IsKnown: true}})
		} else if pieces := arm.Pieces(); pieces != nil && !known && depth < maxPieceDepth {
			all = append(all, r.joined(pieces, depth+1)...)
		} else if arm.Kind() != eval.Null {
			all = append(all, Wording{{Setting: r.settingOf(arm)}})
		}
	}
	if len(all) > maxWordings {
		return []Wording{{{}}}
	}
	return all
}

func (r *Recording) joined(pieces []eval.View, depth int) []Wording {
	all := []Wording{nil}
	for _, piece := range pieces {
		var longer []Wording
		for _, ending := range r.wordings(piece, depth) {
			for _, start := range all {
				longer = append(longer, slices.Concat(start, ending))
			}
		}
		all = longer
		if len(all) == 0 || len(all) > maxWordings {
			return []Wording{{{}}}
		}
	}
	return all
}

// settingOf is nil for a value that is no setting, nor a part of one.
func (r *Recording) settingOf(value eval.View) *Setting {
	symbol := value.Symbol()
	if symbol == nil {
		return nil
	}
	root, keys := symbol.Root()
	setting, isSetting := r.settings[root]
	setting.Path = slices.Concat(setting.Path, keys)
	if !isSetting || setting.Path == nil {
		return nil
	}
	setting.Overrides = value.StandsIfGiven()
	return &setting
}
