package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/walk"
)

// SettingsName is the name of the settings file.
const SettingsName = ".pulumi-k8s-ls.yaml"

// Settings are what a settings file, an editor or the command line says. A zero value is unsaid.
type Settings struct {
	KubeVersion index.Release
	// Schema and CRDs are absolute paths.
	Schema string
	CRDs   []string
	// Exclude holds globs, relative to base.
	Exclude []string
	// Rules maps a rule's name to a severity's.
	Rules map[string]string
	// Operators holds the releases that are stated, by name.
	Operators map[string]index.Installed

	base, path string
}

// SettingKeys are the keys of the settings.
var SettingKeys = []string{"kubeVersion", "schema", "crds", "exclude", "rules", "operators"}

var severities = []string{"off", "hint", "warning", "error"}

// File is the settings file that was read, or empty.
func (s Settings) File() string { return s.path }

// Excludes reports whether the settings leave out a path, or a folder that holds it.
func (s Settings) Excludes(file string) bool {
	if len(s.Exclude) == 0 || !walk.Contains(s.base, file) {
		return false
	}
	relative, _ := filepath.Rel(s.base, file)
	for at := filepath.ToSlash(relative); at != "."; at = path.Dir(at) {
		if slices.ContainsFunc(s.Exclude, func(glob string) bool { return doublestar.MatchUnvalidated(glob, at) }) {
			return true
		}
	}
	return false
}

func readSettings(file string, rules []string) (Settings, error) {
	source, _, err := walk.ReadText(file, 1<<20)
	if err != nil {
		return Settings{}, err
	}
	return settingsReader{base: filepath.Dir(file), rules: rules, strict: true}.read([]byte(source))
}

// EditorSettings reads the JSON that an editor sends for a workspace folder. It may hold other keys,
// and an empty value is unsaid.
func EditorSettings(data []byte, folder string, rules []string) (Settings, error) {
	return settingsReader{base: folder, rules: rules}.read(data)
}

type settingsReader struct {
	base   string
	rules  []string
	strict bool
}

// read works on YAML's nodes, which keep 1.30 from becoming the number 1.3.
func (r settingsReader) read(data []byte) (Settings, error) {
	var document, further yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for _, node := range []*yaml.Node{&document, &further} {
		if err := decoder.Decode(node); err != nil && !errors.Is(err, io.EOF) {
			return Settings{}, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
		}
	}
	if len(further.Content) > 0 && !r.isUnsaid(further.Content[0]) {
		return Settings{}, r.errorAt(&further, "there is more than one document")
	}
	settings := Settings{base: r.base}
	if len(document.Content) == 0 {
		return settings, nil
	}
	err := r.entries(document.Content[0], "the settings", func(key, value *yaml.Node) error { return r.set(&settings, key, value) })
	if err != nil {
		return Settings{}, err
	}
	return settings, nil
}

func (r settingsReader) errorAt(node *yaml.Node, format string, args ...any) error {
	if r.strict {
		return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
	}
	return fmt.Errorf(format, args...)
}

// isUnsaid also holds for an empty list, which is how Lua sends an empty table.
func (r settingsReader) isUnsaid(node *yaml.Node) bool {
	return node.Tag == "!!null" || !r.strict && node.Value == "" && len(node.Content) == 0
}

func (r settingsReader) entries(node *yaml.Node, what string, visit func(key, value *yaml.Node) error) error {
	if r.isUnsaid(node) {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return r.errorAt(node, "%s must be a mapping of keys to values", what)
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if seen[key.Value] {
			return r.errorAt(key, "%q is given twice", key.Value)
		}
		if seen[key.Value] = true; value.Alias != nil {
			value = value.Alias
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

func (r settingsReader) set(settings *Settings, key, value *yaml.Node) (err error) {
	if !slices.Contains(SettingKeys, key.Value) && r.strict && key.Value != "$schema" {
		return r.unknown(key, "a setting", SettingKeys)
	}
	if r.isUnsaid(value) {
		return nil
	}
	switch key.Value {
	case "kubeVersion":
		if !r.strict && value.Tag == "!!float" && len(value.Value) == len("1.3") {
			value.Value += "0" // an editor has already made the number 1.3 of 1.30
		}
		if settings.KubeVersion, err = index.ParseRelease(value.Value); err != nil {
			return r.errorAt(value, "kubeVersion: %v", err)
		}
	case "schema":
		if value.Value == "" {
			return r.errorAt(value, "schema must be a path")
		}
		settings.Schema = walk.Absolute(r.base, value.Value)
	case "crds":
		settings.CRDs, err = r.list(key, value, func(item string) (string, bool) { return walk.Absolute(r.base, item), true })
	case "exclude":
		settings.Exclude, err = r.list(key, value, func(item string) (string, bool) {
			glob := strings.Trim(strings.TrimPrefix(item, "./"), "/")
			return glob, doublestar.ValidatePattern(glob)
		})
	case "rules":
		settings.Rules = map[string]string{}
		return r.entries(value, "rules", func(name, severity *yaml.Node) error { return r.setRule(settings.Rules, name, severity) })
	case "operators":
		return r.entries(value, "operators", func(name, release *yaml.Node) error { return r.setOperator(settings, name, release) })
	}
	return err
}

func (r settingsReader) setOperator(settings *Settings, name, release *yaml.Node) error {
	if !r.strict && release.Tag == "!!float" {
		return r.errorAt(release, "operators: write the release of %s in quotes, since as a number 1.10 is 1.1", name.Value)
	}
	if err := settings.StateOperator(name.Value, release.Value, "the operators setting"); err != nil {
		return r.errorAt(name, "operators: %v", err)
	}
	return nil
}

func (r settingsReader) setRule(rules map[string]string, name, severity *yaml.Node) error {
	switch {
	case !slices.Contains(r.rules, name.Value):
		return r.unknown(name, "a rule", r.rules)
	case !slices.Contains(severities, severity.Value):
		return r.unknown(severity, "a severity", severities)
	}
	rules[name.Value] = severity.Value
	return nil
}

func (r settingsReader) unknown(node *yaml.Node, what string, known []string) error {
	if near := spelling.Closest(node.Value, known, spelling.Loose); near != nil {
		return r.errorAt(node, "%q is not %s; did you mean %s?", node.Value, what, near[0])
	}
	return r.errorAt(node, "%q is not %s; use one of %s", node.Value, what, strings.Join(known, ", "))
}

// list reads a list of strings, or one string alone.
func (r settingsReader) list(key, node *yaml.Node, convert func(string) (string, bool)) ([]string, error) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	values := []string{}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode || item.Value == "" {
			return nil, r.errorAt(item, "%s must be a list of strings", key.Value)
		}
		value, ok := convert(item.Value)
		if !ok {
			return nil, r.errorAt(item, "%s: %q is not a valid glob", key.Value, item.Value)
		}
		values = append(values, value)
	}
	return values, nil
}

// over fills what the settings leave unsaid from weaker ones.
func (s Settings) over(weaker Settings) Settings {
	s.KubeVersion, s.Schema = cmp.Or(s.KubeVersion, weaker.KubeVersion), cmp.Or(s.Schema, weaker.Schema)
	if s.CRDs == nil {
		s.CRDs = weaker.CRDs
	}
	if s.Exclude == nil {
		s.Exclude, s.base = weaker.Exclude, weaker.base
	}
	s.Rules, s.Operators = overlaid(s.Rules, weaker.Rules), overlaid(s.Operators, weaker.Operators)
	return s
}

func overlaid[V any](stronger, weaker map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, weaker)
	maps.Copy(both, stronger)
	return both
}
