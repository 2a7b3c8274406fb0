package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/syntax"
)

// module is a file of the project, or a folder that serves as a package.
type module struct {
	path string
	// source is nil for a folder, and scope until the file has started to run.
	source *lang.Source
	scope  *scope
	// exports says where each exported name is found, in a language that lists them. Stars are the modules whose names it passes on.
	exports map[string]export
	stars   []arm
	// record is CommonJS's `module`, and given the object that its exports start as.
	record, given Value
	unknown       Value
	// isLookedAt means that code out of sight may read what its variables hold, and isEscaped that it may change that.
	isLookedAt, isEscaped bool
	// searching ends a cycle of modules that pass on each other's names.
	searching map[string]bool
}

// export is a member of a module, or with an empty name the module itself. Without a module it is a variable of the file's own.
type export struct {
	from *Value
	name string
}

// GeneratedPackage starts the path of the generated files that are not read.
const GeneratedPackage = "generated"

// rest stands for the members that a module is not seen to have.
func (mod *module) rest(m *Machine) Value {
	if mod.unknown.ref == nil {
		mod.unknown = m.Fresh(nil)
	}
	return mod.unknown
}

// importModule runs a module, unless it has run or is generated. Those run when something is read from them.
func (m *Machine) importModule(specifier string) Value {
	from := m.scope.module.source
	if path := m.loader.Resolve(from, specifier); path != "" && (path != from.Path || strings.HasPrefix(specifier, ".")) {
		m.runPackagesOf(specifier, from)
		return m.moduleAt(path, from)
	}
	if m.semantics.ImportsJSON && strings.HasPrefix(specifier, ".") && filepath.Ext(specifier) == ".json" {
		path := filepath.Join(filepath.Dir(from.Path), specifier)
		m.trace.FilesRead = append(m.trace.FilesRead, path)
		return m.importData(path)
	}
	parts := syntax.SplitModule(specifier)
	if parts[0] == "" || strings.HasPrefix(parts[0], ".") {
		return m.external(specifier)
	}
	return m.external(parts...)
}

// runPackagesOf leaves out those that hold the importer, which have run before it.
func (m *Machine) runPackagesOf(specifier string, from *lang.Source) {
	if !m.semantics.RunsPackages {
		return
	}
	for end := 1; end < len(specifier); end++ {
		if endsName := specifier[end] == '.' && specifier[end-1] != '.'; !endsName {
			continue
		}
		path := m.loader.Resolve(from, specifier[:end])
		if path != "" && !strings.HasPrefix(from.Path, filepath.Dir(path)+string(filepath.Separator)) {
			m.moduleAt(path, from)
		}
	}
}

// importData gives every importer of a file the same value.
func (m *Machine) importData(path string) Value {
	if _, isKnown := m.externals[path]; !isKnown {
		m.externals[path] = m.parsed(&content{of: m.locate(path, Value{}, nil)}, &Call{})
	}
	return m.externals[path]
}

func (m *Machine) moduleAt(path string, from *lang.Source) Value {
	if from != nil && from.Generated && from.Language.SDK.IsSupport(path) {
		return m.external(GeneratedPackage, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	mod := m.modules[path]
	if mod == nil {
		mod = &module{path: path}
		m.modules[path] = mod
		if from == nil || !from.Generated {
			m.load(mod)
		}
	}
	return reference(moduleKind, mod, nil)
}

func (m *Machine) load(mod *module) {
	if mod.scope != nil {
		return
	}
	source := m.loader.Load(mod.path)
	if source == nil || m.importDepth >= maxImportDepth {
		mod.scope = &scope{module: mod}
		return
	}
	mod.source = source
	m.start(mod, source.Statements)
}

// maxImportDepth bounds the modules that are being run at once.
const maxImportDepth = 200

// start runs a module. It runs once, whatever the conditions on which it is imported.
func (m *Machine) start(mod *module, statements []*syntax.Statement) {
	importer := m.position
	since, sweep := m.repeatingSince, m.sweep
	mod.scope = &scope{module: mod}
	m.trace.sources[mod.path] = mod.source
	m.position = position{guard: always, raised: importer.raised, scope: mod.scope, frame: &frame{}}
	m.repeatingSince, m.sweep = 0, nil
	m.importDepth++
	if importer.guard != always {
		m.conditionalImports++
		defer func() { m.conditionalImports-- }()
	}
	if m.semantics.ExplicitExports {
		m.prepareExports(mod)
	}
	for _, statement := range statements {
		m.hoist(statement.Root.Items)
	}
	for _, statement := range statements {
		m.budgeted(statement.Root, func() {
			for _, node := range statement.Root.Items {
				m.guard, m.raised = always, never
				m.exec(node)
			}
		})
	}
	m.importDepth--
	m.position = importer
	m.repeatingSince, m.sweep = since, sweep
}

// IsImportedOnCondition reports whether the code at hand runs as part of an import that hangs on a condition. No View shows that condition.
func (m *Machine) IsImportedOnCondition() bool { return m.conditionalImports > 0 }

func (m *Machine) prepareExports(mod *module) {
	var record *object
	mod.exports = map[string]export{}
	mod.given, _ = m.newObject(nil, 0)
	mod.record, record = m.newObject(nil, 1)
	m.put(record, write{key: "exports", value: mod.given, initial: true})
	m.setVariable("module", mod.record, syntax.Declares)
	m.setVariable("exports", mod.given, syntax.Declares)
}

// assigned is what a module gave to module.exports, if it replaced that.
func (m *Machine) assigned(mod *module) (Value, bool) {
	if mod.record.kind != Object {
		return Value{}, false
	}
	value, _ := m.lookup(as[object](mod.record), "exports")
	return value, value.ref != mod.given.ref
}

// hasOnlyExportsObject reports whether all that a module exports is plain to see in the object that CommonJS gave it. It takes nil.
func (mod *module) hasOnlyExportsObject() bool {
	if mod == nil || mod.given.kind != Object {
		return false
	}
	return len(mod.exports) == 0 && mod.stars == nil && !as[object](mod.given).mayHideMembers
}

// wholeModule is what importing all of a module gives.
func (m *Machine) wholeModule(v Value) Value {
	if mod := as[module](v); mod != nil {
		if value, replaced := m.assigned(mod); replaced {
			return value
		}
	}
	return v
}

func (m *Machine) moduleMember(mod *module, name string) (Value, bool) {
	if mod.searching[name] {
		return Value{}, false
	}
	m.load(mod)
	if mod.searching == nil {
		mod.searching = map[string]bool{}
	}
	mod.searching[name] = true
	defer delete(mod.searching, name)
	m.trace.taken[[2]string{mod.path, name}] = true
	m.steps++
	if m.semantics.ExplicitExports {
		return m.exported(mod, name)
	}
	if c := mod.scope.own(name); c != nil {
		return m.narrow(m.stored(c)), true
	}
	if value, found := m.fromModules(mod.scope.wildcards, name); found {
		return value, true
	}
	if path := m.loader.Submodule(mod.path, name); path != "" {
		return m.moduleAt(path, mod.source), true
	}
	return m.fromOutside(mod.scope.wildcards, name)
}

func (m *Machine) exported(mod *module, name string) (Value, bool) {
	listed, isListed := mod.exports[name]
	switch {
	case !isListed:
	case listed.from != nil && listed.name == "":
		return m.wholeModule(*listed.from), true
	case listed.from != nil:
		return m.Member(*listed.from, listed.name, nil), true
	case mod.scope.own(listed.name) != nil:
		return m.narrow(m.stored(mod.scope.own(listed.name))), true
	}
	if exports, _ := m.assigned(mod); exports.kind == Object {
		if value, present := m.lookup(as[object](exports), name); present != never && value.kind != Null {
			return value, true
		}
	} else if mod.source != nil {
		return m.Member(exports, name, nil), true
	}
	return m.fromWildcards(mod.stars, name)
}

func (m *Machine) fromWildcards(modules []arm, name string) (Value, bool) {
	if value, found := m.fromModules(modules, name); found {
		return value, true
	}
	return m.fromOutside(modules, name)
}

// fromModules finds a name in the last of some modules of the project that has it, and has been imported.
func (m *Machine) fromModules(modules []arm, name string) (Value, bool) {
	var arms []arm
	left := always
	for _, from := range slices.Backward(modules) {
		mod := as[module](from.value)
		if mod == nil || m.spent() || !m.mayHold(left) {
			continue
		}
		if value, found := m.moduleMember(mod, name); found && (value.Symbol() == nil || !value.Symbol().isGuess) {
			if mayBeReplaced := !m.implies(from.when, left); mayBeReplaced {
				value = m.each(value, m.supersede)
			}
			arms = append(arms, arm{m.and(left, from.when), value})
			left = m.and(left, from.when.not())
		}
	}
	if arms == nil {
		return Value{}, false
	}
	return m.merge(arms...), true
}

// fromOutside stands for a name that any of some installed modules may have.
func (m *Machine) fromOutside(modules []arm, name string) (Value, bool) {
	var paths [][]string
	for _, one := range slices.Backward(modules) {
		from := one.value
		if mod := as[module](from); mod != nil && !m.spent() {
			from, _ = m.moduleMember(mod, name)
			paths = append(paths, from.Symbol().Paths()...)
			continue
		}
		for _, path := range from.Symbol().Paths() {
			paths = append(paths, append(slices.Clip(path), name))
		}
	}
	isBuiltIn := m.semantics.Functions[name] != 0 || slices.Contains(m.semantics.OtherBuiltIns, name)
	if paths == nil || isBuiltIn {
		return Value{}, false
	}
	const mostPaths = 24
	return reference(Unknown, &Symbol{roots: paths[:min(len(paths), mostPaths)], isModule: true, isGuess: true}, nil), true
}

func (m *Machine) storeInModule(mod *module, key, value Value) {
	name, isKnown := key.key()
	m.load(mod)
	if m.semantics.ExplicitExports && mod.given.kind == Object {
		m.store(mod.given, key, write{value: value})
		return
	}
	if !isKnown {
		for _, c := range mod.scope.cells {
			if c.value.isData() {
				c.value = m.always(func(cond) Value { return m.doubt(c.value) })
			}
		}
		return
	}
	outer := m.scope
	m.scope = mod.scope
	m.setVariable(name, value, syntax.Declares)
	m.scope = outer
}
