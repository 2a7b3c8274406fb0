package resource

import (
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/source/pulumifile"
)

// Runs are the recordings that bear on a file: its own, and those of the files that import it.
type Runs struct {
	Own *Recording
	// Importers of a file of YAML are the runs that load it.
	Importers []*Recording
	// HasOtherImporters means that further files may import it, which are not run: they do not reach the SDK, or compute its name.
	HasOtherImporters bool
	// Text reads any file of the project, and Outside what is not in it. Either may be nil.
	Text    func(path string) string
	Outside Outside
	// Again gives the runs of the file if it had another text. It may be nil too.
	Again func(source string) *Runs

	// download is the load of a manifest from the cache.
	download *load
}

// Home is the program whose settings apply to the file.
func (r *Runs) Home() *lang.Source {
	if r.IsLoaded() {
		return r.Importers[0].root
	}
	return r.Own.root
}

// IsLoaded reports whether the file is one of YAML.
func (r *Runs) IsLoaded() bool { return r.Own.root.Grammar.IsData() }

// Users lists the programs that load the file, or hand Pulumi something that is written in it.
func (r *Runs) Users() (programs []*lang.Source) {
	for _, importer := range r.Importers {
		if r.IsLoaded() || importer.HasPartIn(r.Own.Path()) {
			programs = append(programs, importer.root)
		}
	}
	return programs
}

// Alone is the run of a file whose imports are all out of sight.
func Alone(source *lang.Source) *Runs {
	if source.Grammar.IsData() {
		return &Runs{Own: Record(source, eval.Extent{}, noModules{})}
	}
	return &Runs{Own: Record(source, eval.Whole(source.File), noModules{})}
}

// IsAlone reports whether the runs saw no other file.
func (r *Runs) IsAlone() bool { return len(r.Importers) == 0 && r.Own.Files() == 1 }

type noModules struct{}

func (noModules) Resolve(*lang.Source, string) string { return "" }
func (noModules) Submodule(string, string) string     { return "" }
func (noModules) IsFile(string) bool                  { return false }
func (noModules) Text(string) string                  { return "" }
func (noModules) Entries(string) []string             { return nil }
func (noModules) IsIgnored(string) bool               { return false }
func (noModules) WorkingFolder(string) (string, bool) { return "", false }
func (noModules) IsCompiled(string) bool              { return false }
func (noModules) IsTemplate(string) bool              { return false }
func (noModules) IsMain(string) bool                  { return false }
func (noModules) Stacks(string) []pulumifile.Stack    { return nil }
func (noModules) Load(string) *lang.Source            { return nil }
