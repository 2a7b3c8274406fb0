package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// markers reads what reflection cannot see: a type's constants, and the +markers in comments.
type markers struct {
	loaded map[string]*sourcePackage
	err    error
}

type sourcePackage struct {
	// comments holds the comment lines of each "Type.Field".
	comments  map[string][]string
	constants map[string][]string
	scope     *types.Scope
}

type fieldMarks struct {
	optional, required bool
	defaultValue       string
}

func newMarkers() *markers { return &markers{loaded: map[string]*sourcePackage{}} }

func (m *markers) field(owner reflect.Type, name string) fieldMarks {
	source := m.load(owner.PkgPath())
	var marks fieldMarks
	for _, line := range source.comments[owner.Name()+"."+name] {
		marks.optional = marks.optional || line == "+optional"
		marks.required = marks.required || line == "+required"
		if value, ok := strings.CutPrefix(line, "+default="); ok {
			marks.defaultValue = source.evaluate(value)
		}
	}
	return marks
}

// evaluate turns a default, which is JSON or ref(Constant), into JSON.
func (s *sourcePackage) evaluate(value string) string {
	if json.Valid([]byte(value)) {
		return value
	}
	if named, ok := s.scope.Lookup(strings.TrimSuffix(strings.TrimPrefix(value, "ref("), ")")).(*types.Const); ok {
		return named.Val().ExactString()
	}
	return ""
}

// constants lists the values that are declared for a named string type.
func (m *markers) constants(goType reflect.Type) []string {
	if goType.PkgPath() == "" {
		return nil
	}
	return m.load(goType.PkgPath()).constants[goType.Name()]
}

func (m *markers) load(path string) *sourcePackage {
	if source := m.loaded[path]; source != nil {
		return source
	}
	source := &sourcePackage{comments: map[string][]string{}, constants: map[string][]string{}, scope: types.Universe}
	m.loaded[path] = source
	found, err := loadPackage(path)
	if err != nil {
		m.err = fmt.Errorf("cannot load the sources of %s: %w", path, err)
		return source
	}
	source.scope = found.Types.Scope()
	source.readConstants()
	for _, file := range found.Syntax {
		source.readComments(file)
	}
	return source
}

func loadPackage(path string) (*packages.Package, error) {
	found, err := packages.Load(&packages.Config{Mode: packages.NeedSyntax | packages.NeedTypes | packages.NeedName}, path)
	switch {
	case err != nil:
		return nil, err
	case len(found) != 1:
		return nil, fmt.Errorf("it names %d packages", len(found))
	case len(found[0].Errors) > 0:
		return nil, found[0].Errors[0]
	}
	return found[0], nil
}

func (s *sourcePackage) readConstants() {
	for _, name := range s.scope.Names() {
		declared, ok := s.scope.Lookup(name).(*types.Const)
		if !ok || declared.Val().Kind() != constant.String {
			continue
		}
		if named, ok := declared.Type().(*types.Named); ok && constant.StringVal(declared.Val()) != "" {
			values := append(s.constants[named.Obj().Name()], constant.StringVal(declared.Val()))
			slices.Sort(values)
			s.constants[named.Obj().Name()] = slices.Compact(values)
		}
	}
}

func (s *sourcePackage) readComments(file *ast.File) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			declared, ok := spec.(*ast.TypeSpec)
			if !ok {
				continue
			}
			if structure, ok := declared.Type.(*ast.StructType); ok {
				s.readFieldComments(declared.Name.Name, structure)
			}
		}
	}
}

func (s *sourcePackage) readFieldComments(typeName string, structure *ast.StructType) {
	for _, field := range structure.Fields.List {
		name := types.ExprString(field.Type) // an embedded field is named for its type
		if len(field.Names) > 0 {
			name = field.Names[0].Name
		}
		name = name[strings.LastIndex(name, ".")+1:]
		s.comments[typeName+"."+name] = strings.Split(field.Doc.Text(), "\n")
	}
}
