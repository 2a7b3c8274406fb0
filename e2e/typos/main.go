// Command typos plants one-letter typos in the programs below some folders, one at a time, and counts those that get a warning
// or an error. It exits 1 if a share is below its target. No file is changed.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"pulumi-k8s-ls/internal/analysis"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

// sort is where a typo is planted, with the share in a hundred that must be found there.
type sort struct {
	name   string
	target int
}

var (
	names    = sort{"apiVersions and kinds", 92}
	groups   = sort{"RBAC groups", 85}
	specKeys = sort{"keys in custom specs", 85}
)

type experiment struct {
	random          *rand.Rand
	listsMisses     bool
	planted, caught map[sort]int
}

func main() {
	log.SetFlags(0)
	seed, listsMisses := flag.Uint64("seed", 1, "the seed of the typos"), flag.Bool("misses", false, "list each typo that is not found")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: typos [-seed N] [-misses] FOLDER...")
	}
	e := experiment{rand.New(rand.NewPCG(*seed, 0)), *listsMisses, map[sort]int{}, map[sort]int{}}
	for _, folder := range flag.Args() {
		root, err := filepath.Abs(folder)
		if err != nil {
			log.Fatal(err)
		}
		e.repository(root)
	}
	if !e.report() {
		os.Exit(1)
	}
}

func (e *experiment) report() (isOnTarget bool) {
	isOnTarget = true
	for _, one := range []sort{names, groups, specKeys} {
		share := 100 * float64(e.caught[one]) / float64(max(e.planted[one], 1))
		fmt.Printf("%-22s %4d of %4d  %5.1f%%  (target %d%%)\n", one.name, e.caught[one], e.planted[one], share, one.target)
		isOnTarget = isOnTarget && share >= float64(one.target)
	}
	return isOnTarget
}

func (e *experiment) repository(root string) {
	projects, files := project.NewWorkspace(project.Options{Rules: rules.Names()}), workspace.New()
	walk.Tree(root, walk.Visitor{File: func(path string) {
		language := languages.ByPath(path)
		if language == nil {
			return
		}
		p := projects.Open(project.Place{Folder: filepath.Dir(path), Language: language, Top: root})
		runs := files.Read(p.SearchRoot, path).Runs
		if runs == nil {
			return
		}
		context, _ := analysis.NewContext(p, func() *workspace.Survey { return files.Survey(p.SearchRoot, path) })
		e.file(context, analysis.Document{Files: files, Root: p.SearchRoot, Path: path, Language: language}, context.Judge(runs))
	}})
}

func (e *experiment) file(context analysis.Context, document analysis.Document, before *analysis.Result) {
	if before.Generated {
		return
	}
	source := before.File.Source
	before.File.Walk(func(node *syntax.Node) {
		where, isSite := sortOf(node)
		if !isSite {
			return
		}
		span := before.File.Span(node)
		if node.Is(syntax.String) {
			span = before.File.Inner(node)
		}
		typo := mistype(e.random, span.In(source))
		runs, err := document.Parse(text.Apply(source, []text.Edit{{Span: span, Text: typo}}))
		if err != nil || runs == nil {
			return
		}
		e.planted[where]++
		if isNew(context.Judge(runs).Findings, before.Findings) {
			e.caught[where]++
		} else if e.listsMisses {
			fmt.Printf("%s:%d: %s as %s\n", document.Path, text.NewMapper(source, text.Bytes).Position(span.Start).Line+1, span.In(source), typo)
		}
	})
}

func isNew(after, before []rules.Finding) bool {
	return slices.ContainsFunc(after, func(finding rules.Finding) bool {
		isOld := func(old rules.Finding) bool { return old.Message == finding.Message }
		return finding.Severity >= rules.Warning && !slices.ContainsFunc(before, isOld)
	})
}
