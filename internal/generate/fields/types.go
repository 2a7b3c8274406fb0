package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"

	"pulumi-k8s-ls/index"
)

// apiPackage holds the structs of one version of one API group.
type apiPackage struct {
	group, version string
	structs        map[string]*ast.StructType
}

func readPackage(folder string) (*apiPackage, error) {
	p := &apiPackage{version: filepath.Base(folder), structs: map[string]*ast.StructType{}}
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if name := filepath.Base(path); strings.Contains(name, "generated") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.Inspect(file, p.declare)
	}
	return p, nil
}

func (p *apiPackage) declare(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return false
	case *ast.TypeSpec:
		if structure, ok := node.Type.(*ast.StructType); ok {
			p.structs[node.Name.Name] = structure
		}
	case *ast.ValueSpec:
		if node.Names[0].Name == "GroupName" {
			if literal, ok := node.Values[0].(*ast.BasicLit); ok {
				p.group = strings.Trim(literal.Value, `"`)
			}
		}
	}
	return true
}

func (p *apiPackage) fieldsByType() map[string][]string {
	group := p.group
	if group == "meta.k8s.io" {
		group = "meta" // as the provider names it
	}
	types := map[string][]string{}
	for name := range p.structs {
		types[index.TypeName(index.Pair{APIVersion: index.JoinAPIVersion(group, p.version), Kind: name})] = p.fields(name)
	}
	return types
}

// fields lists the keys of a struct in JSON, with those of the package's own structs that are inlined into it.
func (p *apiPackage) fields(name string) []string {
	var keys []string
	for _, field := range p.structs[name].Fields.List {
		var key string
		if field.Tag != nil {
			key, _, _ = strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		}
		inlined, isOwn := field.Type.(*ast.Ident)
		isInlined := key == "" && field.Names == nil
		switch {
		case key != "" && key != "-":
			keys = append(keys, key)
		case isInlined && isOwn && p.structs[inlined.Name] != nil:
			keys = append(keys, p.fields(inlined.Name)...)
		}
	}
	return keys
}
