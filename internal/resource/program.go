package resource

import (
	"iter"
	"maps"
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/lang/yaml"
	"pulumi-k8s-ls/internal/lazy"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Program is a file with every site in which it has a part, wherever the rest of the site is written.
type Program struct {
	File   *lang.Source
	Editor *edit.Editor
	Index  *index.Index
	Sites  []Site
	// Parts are the values in the bodies, as far as a schema describes them, parents first. AllParts has those of
	// the settled bodies too, at the cost of finding them.
	Parts    []*Part
	AllParts func() []*Part
	// Embedded holds the file's strings that are read as YAML, and Comments the comments inside those.
	Embedded []*yaml.Text
	Comments []text.Span
	// Generated marks code that Pulumi wrote.
	Generated bool
	// Mentions lists every use of a name from the SDK's API modules, in the file's order.
	Mentions func() []Mention
	// Holders and PodLabels are those of the whole program.
	PodLabels func() PodLabels
	Holders   func() *Holders
	// InstallsFromOutside reports whether it names a chart or a manifest that may have been pulled on one machine, and not on another.
	InstallsFromOutside func() bool
	Garbled             []Garbled
	HelmCalls           []*HelmCall
	PassedOn            []PassedOn
	// Paths, Values and Pulled are what the file's calls point at, and Unread what could not be read of that.
	Paths        []Path
	Values       []Values
	Pulled       []Pulled
	ManifestURLs []ManifestURL
	StrayPaths   []StrayPath
	Unread       []Unread
	Malformed    []Malformed
	Headless     []Headless
	Repeats      []Repeat
	StrayKeys    []StrayKey
	Setups       []Setup
	// SetupNamespace is that of a kustomization after which nothing sets another. Its Value may be absent.
	SetupNamespace Setup

	// setupParts are those of a kustomization's own keys.
	setupParts []*Part
	// recordings holds the file's own, and then those of the files that import it.
	recordings      []*Recording
	runs            *Runs
	operatorSends   func() []*send
	customManifests func() []*Resource
	usage           func() *usage
	byKind          func() map[string]*ofKind
	loadedObjects   func() map[string][]Object
	namedFrom       func() map[*syntax.Node][]*send
	made            lazy.Map[string, *Made]
	// inOtherFiles holds the answers of OtherFilesMention.
	inOtherFiles lazy.Map[[2]string, bool]
	settler      *settler
	// declarations holds, by their text, the strings that the program's own types spell out.
	declarations lazy.Map[string, []*syntax.Node]
	// named holds the answers of declarationsNamed.
	named lazy.Map[string, []*syntax.Node]
}

func newProgram(ix *index.Index, runs *Runs, settled Settled) *Program {
	file := runs.Own.root
	p := &Program{
		File:       file,
		Generated:  file.Generated,
		Index:      ix,
		recordings: append([]*Recording{runs.Own}, runs.Importers...),
		runs:       runs,
		settler:    newSettler(settled),
	}
	p.Editor = edit.New(file.File, file.Language.Spelling, file.Language.Fills, p.IsImported)
	p.Mentions = sync.OnceValue(p.findMentions)
	p.usage = sync.OnceValue(p.findUsage)
	p.byKind = sync.OnceValue(p.sortByKind)
	p.loadedObjects = sync.OnceValue(p.findLoadedObjects)
	p.Holders = sync.OnceValue(p.findHolders)
	p.namedFrom = sync.OnceValue(p.findNamedFrom)
	p.PodLabels = sync.OnceValue(p.findPodLabels)
	p.InstallsFromOutside = sync.OnceValue(p.installsFromOutside)
	p.operatorSends = sync.OnceValue(p.findOperatorSends)
	p.customManifests = sync.OnceValue(p.findCustomManifests)
	p.AllParts = sync.OnceValue(func() []*Part {
		if len(settled) == 0 {
			return p.Parts
		}
		return Find(ix, runs).Parts
	})
	return p
}

// Of yields a program's sites of one type.
func Of[T Site](p *Program) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, site := range p.Sites {
			if typed, ok := site.(T); ok && !yield(typed) {
				return
			}
		}
	}
}

// Described lists what completion and hover read: the Parts, those that are in no body, and then those that say more once they are passed on.
func (p *Program) Described() []*Part {
	return slices.Concat(p.setupParts, p.Parts, p.describedOnceMore())
}

// SourceOf is the file in which a node of one of the program's sites is written.
func (p *Program) SourceOf(node *syntax.Node) *lang.Source {
	for _, recording := range p.recordings {
		if source := recording.Source(node.Statement.Path); source != nil && source.Holds(node) {
			return source
		}
	}
	return p.File
}

// ownSources lists, once each, the files of all the runs that are not generated.
func (p *Program) ownSources() []*lang.Source {
	sources := map[*lang.Source]bool{}
	for _, recording := range p.recordings {
		for source := range recording.Sources() {
			if !source.Generated {
				sources[source] = true
			}
		}
	}
	return slices.Collect(maps.Keys(sources))
}

// InputAt is what a call of an input class in the file holds. It is Open if the call was never reached.
func (p *Program) InputAt(call *syntax.Node) eval.Fields {
	for _, one := range p.recordings[0].literals {
		if one.node == call {
			return one.value.Fields()
		}
	}
	return eval.Fields{Open: true}
}

// HasBrokenImporter reports whether a syntax error in another file may hide how this one is used.
func (p *Program) HasBrokenImporter() bool {
	return slices.ContainsFunc(p.runs.Importers, func(r *Recording) bool { return r.root.Broken() })
}

// IsImported reports whether another file takes a name from this one.
func (p *Program) IsImported(name string) bool {
	return slices.ContainsFunc(p.recordings, func(r *Recording) bool { return r.Imports(p.File.Path, name) })
}
