// Package check runs the analysis over files on every core, and makes the fixes that it is asked to.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pulumi-k8s-ls/internal/lazy"
	"pulumi-k8s-ls/internal/parallel"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/workspace"
)

// Run is one run of `check`.
type Run struct {
	Workspace *project.Workspace
	// Folder is the working directory, which paths are relative to.
	Folder string
	// Fixes says what becomes of them. If it is nil they are only listed.
	Fixes Treatment
	// ForceExclude applies the exclude setting also to what is given by name.
	ForceExclude bool
	// Progress, if set, is told after each file.
	Progress func(done, total int)

	contexts lazy.Map[contextKey, surroundings]
	files    *workspace.Snapshot
	// loadedFrom holds each file of YAML in the run, with the root of the programs that load it.
	loadedFrom map[string]string
}

// maxFurtherPasses bounds how often the files are checked and fixed anew.
const maxFurtherPasses = 4

// Paths checks files and folders. An error means that it could not do its job, and that no file was changed.
func (r *Run) Paths(ctx context.Context, paths []string) (*Outcome, error) {
	outcome, err := r.pass(ctx, paths)
	if err != nil {
		return nil, err
	}
	// A fix in one file may bring a mistake in another to light.
	fixed := outcome.Fixed
	for range maxFurtherPasses {
		if len(fixed) == 0 || outcome.Unwritten > 0 || outcome.wasInterrupted {
			break
		}
		next, err := r.pass(ctx, paths)
		if err != nil {
			// Files have changed, so what is known of them must still be told.
			outcome.Skipped = append(outcome.Skipped, report.Skipped{Path: ".", Reason: "not checked again after the fixes: " + err.Error()})
			break
		}
		fixed = next.Fixed
		next.Fixed = slices.Concat(outcome.Fixed, fixed)
		outcome = next
	}
	return outcome, nil
}

// pass goes through the files once, as they are on disk.
func (r *Run) pass(ctx context.Context, paths []string) (*Outcome, error) {
	r.files = workspace.New()
	r.contexts.Clear()
	r.Workspace.ForgetCRDs()
	listed, err := r.list(paths)
	if err != nil {
		return nil, err
	}
	results, err := r.checkAll(ctx, listed.files)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{
		Report: report.Report{Skipped: listed.skipped}, examined: map[string]bool{}, folders: listed.folders, closed: listed.closed,
	}
	if slices.ContainsFunc(results, fileResult.awaitsSaving) {
		outcome.wasInterrupted = saveAll(ctx, results)
	}
	var diff strings.Builder
	for i, result := range results {
		outcome.add(r.display(listed.files[i]), result)
		outcome.examined[listed.files[i]] = result.examined
		diff.WriteString(result.diff)
	}
	outcome.Diff = diff.String()
	slices.SortStableFunc(outcome.Skipped, func(a, b report.Skipped) int { return cmp.Compare(a.Path, b.Path) })
	return outcome, nil
}

// checkAll starts no further file after an error.
func (r *Run) checkAll(ctx context.Context, paths []string) ([]fileResult, error) {
	results := make([]fileResult, len(paths))
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var mu sync.Mutex
	done := 0
	return results, parallel.Each(len(paths), func(i int) (err error) {
		if running.Err() != nil {
			return context.Cause(running)
		}
		if results[i], err = r.file(paths[i]); err != nil {
			stop(err)
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		if r.Progress != nil {
			r.Progress(done, len(paths))
		}
		return err
	})
}

// display is a path as reports show it.
func (r *Run) display(path string) string {
	if relative, err := filepath.Rel(r.Folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// describe words problems with the paths that the user would type.
func (r *Run) describe(problems ...error) error {
	described := slices.Clone(problems)
	for i, problem := range described {
		if file, ok := errors.AsType[*project.FileError](problem); ok {
			described[i] = fmt.Errorf("%s: %w", r.display(file.Path), file.Err)
		}
	}
	return errors.Join(described...)
}
