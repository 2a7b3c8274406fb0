package analysis

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
)

// Shared is the context of a file that programs in other folders load or call, and so deploy to their own clusters.
// ContextOf gives that of such a program.
func (c Context) Shared(runs *resource.Runs, contextOf func(program *lang.Source) Context) Context {
	if len(runs.Importers) == 0 {
		return c
	}
	own := c
	users := sync.OnceValue(func() []Context { return byFolder(runs.Users(), contextOf) })
	c.IsServedToAll = func(kind *index.Kind) bool {
		return !slices.ContainsFunc(users(), func(user Context) bool { return user.mayLack(kind) })
	}
	if runs.IsLoaded() {
		for _, user := range users() {
			c = c.alsoAt(user.project.Targets)
		}
		return c
	}
	c.Installation = sync.OnceValue(func() *operators.Installation {
		runner := own.runnerOf(runs.Home().Path, users())
		return runner.Installation().WithStated(runner.project)
	})
	return c
}

func byFolder(programs []*lang.Source, contextOf func(*lang.Source) Context) (contexts []Context) {
	seen := map[string]bool{}
	for _, program := range programs {
		if folder := filepath.Dir(program.Path); !seen[folder] {
			seen[folder] = true
			contexts = append(contexts, contextOf(program))
		}
	}
	return contexts
}

func (c Context) pulumiProject() string { return project.PulumiProject(c.project.Folder) }

// runnerOf is the context whose operators count for a module: that of its folder, unless just one other Pulumi project runs it.
func (c Context) runnerOf(module string, users []Context) Context {
	own := c.pulumiProject()
	runners := map[string]Context{}
	for _, user := range users {
		if name := user.pulumiProject(); name != "" {
			runners[name] = user
		}
	}
	_, isRunByOwn := runners[own]
	if len(runners) != 1 || isRunByOwn || c.project.MainBeside(module) == module {
		return c
	}
	return slices.Collect(maps.Values(runners))[0]
}

// mayLack reports whether a program's clusters are not known to serve a kind. One that only other programs call has none.
func (c Context) mayLack(kind *index.Kind) bool {
	if kind.BuiltIn() && !c.Target.Stated {
		return c.pulumiProject() != ""
	}
	if kind.BuiltIn() {
		return slices.ContainsFunc(c.project.Targets, func(release index.Release) bool { return !kind.ServedAt(release) })
	}
	indexes := c.Installation().Indexes(c.Index, []string{kind.Group()}, resource.Installs{})
	return slices.ContainsFunc(indexes, func(ix *index.Index) bool {
		theirs := ix.Lookup(kind.Pair)
		if theirs == nil || theirs.Installed == nil || theirs.Installed.IsDoubtful {
			return c.pulumiProject() != ""
		}
		return theirs.Installed.HasUnknownPeers || !theirs.ServedAt(c.Target.Release)
	})
}
