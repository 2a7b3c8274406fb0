package runtimes

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/generate/pinned"
)

// providerSchema is what the Python SDK's names and signatures follow from.
type providerSchema struct {
	Language struct {
		Python struct{ ModuleNameOverrides map[string]string }
	}
	Resources map[string]struct {
		InputProperties map[string]any
		RequiredInputs  []string
	}
	Types map[string]struct {
		Properties map[string]any
		Required   []string
	}
}

// modules holds the text of each file, by its path in the package.
type modules map[string]string

// writeSDK writes a package with the SDK's layout and signatures. Its classes do nothing but refuse wrong arguments.
func writeSDK(folder string) error {
	schemaPath, err := pinned.SchemaPath()
	if err != nil {
		return err
	}
	content, err := os.ReadFile(schemaPath)
	if err != nil {
		return err
	}
	var schema providerSchema
	if err := json.Unmarshal(content, &schema); err != nil {
		return err
	}
	for name, source := range schema.modules() {
		file := filepath.Join(folder, "pulumi_kubernetes", filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (s providerSchema) modules() modules {
	files := modules{}
	for token, resource := range s.Resources {
		module, name := s.locate(token)
		parameters := signature(resource.InputProperties, resource.RequiredInputs)
		if strings.HasPrefix(name, "CustomResource") && module == "apiextensions" {
			parameters = "api_version, kind, spec=None, metadata=None, opts=None"
		} else {
			parameters = "args=None, opts=None" + parameters
		}
		files[path.Join(module, name+".py")] = fmt.Sprintf(
			"import pulumi\nclass %s(pulumi.CustomResource):\n    def __init__(self, resource_name, %s): pass\n", name, parameters)
		files.addTo(module, fmt.Sprintf("from .%s import %[1]s\n", name))
	}
	for token, input := range s.Types {
		module, name := s.locate(token)
		files.addTo(module, fmt.Sprintf("class %sArgs:\n    def __init__(self%s): pass\n%[1]sArgsDict = dict\n",
			name, signature(input.Properties, input.Required)))
	}
	return files
}

// lazily makes a package import its own packages when they are first named, as the SDK does.
const lazily = `import importlib as _importlib
def __getattr__(name):
    try:
        return _importlib.import_module("." + name, __name__)
    except ModuleNotFoundError:
        raise AttributeError(name) from None
`

func (m modules) addTo(module, source string) {
	for parent := module; ; parent = path.Dir(parent) {
		if name := path.Join(parent, "__init__.py"); m[name] == "" {
			m[name] = lazily
		}
		if parent == "." {
			break
		}
	}
	m[path.Join(module, "__init__.py")] += source
}

func (s providerSchema) locate(token string) (module, name string) {
	parts := strings.Split(token, ":")
	module, name = parts[1], parts[2]
	if override, ok := s.Language.Python.ModuleNameOverrides[module]; ok {
		module = override
	}
	if module == "index" {
		module = "."
	}
	return module, name
}

var (
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	reserved  = []string{"from", "except", "continue", "not", "exec", "class", "global", "in", "is"}
)

// signature lists keyword parameters, each after a comma.
func signature(properties map[string]any, required []string) string {
	if len(properties) == 0 {
		return ""
	}
	parameters := ", *"
	for _, property := range slices.Sorted(maps.Keys(properties)) {
		name := strings.ToLower(wordStart.ReplaceAllString(strings.NewReplacer("$", "_", "-", "_").Replace(property), "${1}_${2}"))
		if slices.Contains(reserved, name) {
			name += "_"
		}
		if parameters += ", " + name; !slices.Contains(required, property) {
			parameters += "=None"
		}
	}
	return parameters
}
