package validation

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pulumi-k8s-ls/index"
)

// builtInTypes lists every named type that some kind holds.
func builtInTypes() map[string]*index.Schema {
	types := map[string]*index.Schema{}
	var visit func(*index.Schema)
	visit = func(schema *index.Schema) {
		if schema = schema.Element(); schema == nil || types[schema.Name] != nil {
			return
		}
		if schema.Name != "" {
			types[schema.Name] = schema
		}
		for _, field := range schema.Fields {
			visit(field)
		}
	}
	for _, kind := range index.New(index.Sources{}).BuiltIn() {
		visit(kind.Schema())
	}
	return types
}

// takeFields lists the checks whose arguments are the paths of fields.
var takeFields = []string{
	"requires", "states", "forbids", "omits", "any-of", "one-of", "at-most-one", "states-at-most-one", "not-above",
	"unique", "merge-key", "same", "several-need", "several-differ-by",
}

// A row that names nothing would do nothing, and no other test would tell.
func TestEveryConstraintNamesACheckAndFieldsThatExist(t *testing.T) {
	resolved := map[string]bool{}
	for name, schema := range builtInTypes() {
		for _, constraint := range index.ConstraintsOf(name) {
			if checkNamed(constraint.Name) == nil {
				t.Errorf("%s: there is no check %q", name, constraint.Name)
			}
			if constraint.Name == "keys" && formatNamed(constraint.Arguments[0]).accepts == nil {
				t.Errorf("%s: there is no format %q", name, constraint.Arguments[0])
			}
			if constraint.Name == "named" && nameFormats[constraint.Arguments[0]].accepts == nil {
				t.Errorf("%s: there is no format of names %q", name, constraint.Arguments[0])
			}
			paths := [][]string{constraint.Path}
			for _, condition := range constraint.If {
				paths = append(paths, condition.Path)
			}
			for _, argument := range constraint.Arguments {
				if slices.Contains(takeFields, constraint.Name) {
					paths = append(paths, slices.Concat(constraint.Path, strings.Split(argument, ".")))
				}
			}
			for _, path := range paths { // one version that has it is enough
				key := schema.ShortName() + "." + strings.Join(path, ".")
				resolved[key] = resolved[key] || schema.At(path) != nil
			}
		}
	}
	for path, exists := range resolved {
		if !exists {
			t.Errorf("there is no %s", path)
		}
	}
}

func TestEverySectionNamesAType(t *testing.T) {
	known := []string{index.CustomType}
	for name := range builtInTypes() {
		module, short, _ := strings.Cut(name, ":")
		group, version, _ := strings.Cut(module, "/")
		label, _, _ := strings.Cut(group, ".")
		known = append(known, label+":"+short, label+"/"+version+":"+short)
	}
	table, err := os.ReadFile("../../index/data/constraints.txt")
	if err != nil {
		t.Fatal(err)
	}
	sections := regexp.MustCompile(`(?m)^\[([^\]]+)\]`).FindAllStringSubmatch(string(table), -1)
	if len(sections) == 0 {
		t.Fatal("there are no sections")
	}
	for _, section := range sections {
		for name := range strings.FieldsSeq(strings.ReplaceAll(section[1], `\`, "")) {
			if !slices.Contains(known, name) {
				t.Errorf("there is no type %s", name)
			}
		}
	}
}
