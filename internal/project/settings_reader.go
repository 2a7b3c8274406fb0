package project

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// settingsReader works on YAML's nodes, which keep 1.30 from becoming the number 1.3.
type settingsReader struct {
	settingsFile
	rules []string
}

func newSettingsReader(base string, rules []string) settingsReader {
	return settingsReader{settingsFile{Settings: Settings{base: base}}, rules}
}

func (w *Workspace) parseSettings(path, source string) settingsFile {
	r := newSettingsReader(filepath.Dir(path), w.Rules)
	r.readFile(source)
	return r.settingsFile
}

func (r *settingsReader) readFile(source string) {
	var first, further yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(source))
	for _, node := range []*yaml.Node{&first, &further} {
		if err := decoder.Decode(node); err != nil && !errors.Is(err, io.EOF) {
			r.problems = append(r.problems, syntaxProblem(source, err))
			break
		}
	}
	if len(further.Content) > 0 && !isUnsaid(further.Content[0]) {
		r.refuse(&further, "there is more than one document")
	}
	if len(first.Content) > 0 {
		r.entries(first.Content[0], "the settings", r.setFromFile)
	}
}

func (r *settingsReader) refuse(node *yaml.Node, format string, args ...any) {
	r.problems = append(r.problems, &SettingError{node.Line, fmt.Sprintf(format, args...)})
}

func isUnsaid(node *yaml.Node) bool { return node == nil || node.Tag == "!!null" }

func (r *settingsReader) entries(node *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	if isUnsaid(node) {
		return
	}
	if node.Kind != yaml.MappingNode {
		r.refuse(node, "%s must be a mapping of keys to values", what)
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], cmp.Or(pair[1].Alias, pair[1])
		if seen[key.Value] {
			r.refuse(key, "%q is given twice", key.Value)
			continue
		}
		seen[key.Value] = true
		visit(key, value)
	}
}

func (r *settingsReader) setFromFile(key, value *yaml.Node) {
	if key.Value == "$schema" {
		return
	}
	if key.Value == scopeKey {
		r.refuse(key, "%s is a setting of the editor, not of this file", scopeKey)
		return
	}
	if !r.requireOneOf(key, "a setting", fileKeys) || isUnsaid(value) {
		return
	}
	if key.Value == "extends" {
		r.extends, r.extendsLine = r.path(key, value), value.Line
		return
	}
	r.set(key, value)
}

func (r *settingsReader) set(key, value *yaml.Node) {
	switch key.Value {
	case "kubeVersion":
		r.setTargets(value)
	case "schema":
		r.Schema = r.path(key, value)
		r.named = append(r.named, namedPath{key.Value, r.Schema, value.Line})
	case "crds":
		r.CRDs = []string{}
		for _, item := range r.stringItems(key, value) {
			path := walk.Absolute(r.base, item.Value)
			r.CRDs = append(r.CRDs, path)
			r.named = append(r.named, namedPath{key.Value, path, item.Line})
		}
	case "exclude":
		r.Exclude = []string{}
		for _, item := range r.stringItems(key, value) {
			r.exclude(item, item != value)
		}
	case "rules":
		r.Rules = map[string]string{}
		r.entries(value, "rules", r.setRule)
	case "operators":
		r.entries(value, "operators", r.setOperator)
	}
}

// roundedReleases are what an editor or a formatter makes of the numbers 1.10 to 1.50. Pulumi came after the releases of those names.
var roundedReleases = []string{"1.1", "1.2", "1.3", "1.4", "1.5"}

func (r *settingsReader) setTargets(value *yaml.Node) {
	for _, item := range itemsOf(value) {
		written := item.Value
		if hasLostItsZero := item.Tag == "!!float" && slices.Contains(roundedReleases, written); hasLostItsZero {
			written += "0"
		}
		if err := r.StateTargets(written); err != nil {
			r.refuse(item, "kubeVersion: %v", err)
		}
	}
}

func (r *settingsReader) exclude(item *yaml.Node, isInList bool) {
	globs := globsOf(item.Value, r.base)
	if len(globs) == 0 {
		r.refuse(item, "exclude: %q is not a valid glob", item.Value)
		return
	}
	r.Exclude = append(r.Exclude, globs...)
	if doubt := doubtAboutGlob(globs[0], r.base, isInList); doubt != "" {
		r.doubts = append(r.doubts, fmt.Sprintf("line %d: exclude: %q %s", item.Line, item.Value, doubt))
	}
}

func (r *settingsReader) setOperator(name, release *yaml.Node) {
	if err := r.StateOperator(name.Value, release.Value, "the operators setting"); err != nil {
		r.refuse(name, "operators: %v", err)
	}
}

func (r *settingsReader) setRule(name, severity *yaml.Node) {
	if r.requireOneOf(name, "a rule", r.rules) && r.requireOneOf(severity, "a severity", severities) {
		r.Rules[name.Value] = severity.Value
	}
}

// requireOneOf refuses a node that is none of some words, and reports whether it is one.
func (r *settingsReader) requireOneOf(node *yaml.Node, what string, known []string) bool {
	if slices.Contains(known, node.Value) {
		return true
	}
	if near := spelling.Closest(text.Shorten(node.Value), known, spelling.Loose); near != nil {
		r.refuse(node, "%q is not %s; did you mean %s?", node.Value, what, near[0])
	} else {
		r.refuse(node, "%q is not %s; use one of %s", node.Value, what, strings.Join(known, ", "))
	}
	return false
}

func (r *settingsReader) path(key, value *yaml.Node) string {
	if value.Value == "" {
		r.refuse(value, "%s must be a path", key.Value)
		return ""
	}
	return walk.Absolute(r.base, value.Value)
}

// itemsOf takes one value alone for a list of it.
func itemsOf(node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	items := make([]*yaml.Node, len(node.Content))
	for i, item := range node.Content {
		items[i] = cmp.Or(item.Alias, item)
	}
	return items
}

func (r *settingsReader) stringItems(key, node *yaml.Node) (items []*yaml.Node) {
	for _, item := range itemsOf(node) {
		if item.Kind == yaml.ScalarNode && item.Value != "" {
			items = append(items, item)
		} else {
			r.refuse(item, "%s must be a list of strings", key.Value)
		}
	}
	return items
}
