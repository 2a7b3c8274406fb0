package project

import (
	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/internal/source/document"
)

// EditorSettings reads the JSON that an editor sends for a workspace folder. It may hold other keys,
// and an empty value is unsaid.
func EditorSettings(data []byte, folder string, rules []string) (Settings, []error) {
	r := &editorReader{newSettingsReader(folder, rules)}
	root, err := document.Parse(data)
	if err != nil {
		return r.Settings, []error{err}
	}
	asInFile(root)
	r.entries(root, "the settings", r.setFromEditor)
	return r.Settings, r.problems
}

// asInFile takes away the lines, which the user never sees, and makes a null of what is empty, as Lua sends an empty table as a list.
func asInFile(node *yaml.Node) {
	if node == nil {
		return
	}
	node.Line = 0
	if node.Value == "" && len(node.Content) == 0 {
		node.Tag = "!!null"
	}
	for _, inner := range node.Content {
		asInFile(inner)
	}
}

// editorReader minds that an editor has already made the number 1.1 of 1.10.
type editorReader struct{ settingsReader }

func (r *editorReader) setFromEditor(key, value *yaml.Node) {
	switch {
	case isUnsaid(value):
	case key.Value == scopeKey:
		r.WholeWorkspace = r.requireOneOf(value, "a "+scopeKey, []string{"open", "workspace"}) && value.Value == "workspace"
	case key.Value == "operators":
		r.entries(value, "operators", r.setOperatorUnlessNumber)
	default:
		r.set(key, value)
	}
}

func (r *editorReader) setOperatorUnlessNumber(name, release *yaml.Node) {
	if release.Tag == "!!float" {
		r.refuse(release, "operators: write the release of %s in quotes, since as a number 1.10 is 1.1", name.Value)
		return
	}
	r.setOperator(name, release)
}
