package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"pulumi-k8s-ls/internal/atomicfile"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/walk"
)

// This file writes the fixed files to the disk.

var (
	errInterrupted = errors.New("the run was interrupted")
	errChanged     = errors.New("it changed while it was being checked")
)

func (f fileResult) awaitsSaving() bool { return f.save != nil }

func (f fileResult) unsaved(cause error) fileResult {
	return fileResult{
		examined: true, unwritten: true, findings: f.before, unread: f.unread,
		skipped: fmt.Errorf("not fixed: %w", walk.Cause(cause)),
	}
}

func replaceIfUnchanged(path string, old, content []byte) error {
	return atomicfile.WriteIf(path, content, func() error {
		if now, err := walk.Read(path, syntax.MaxFileSize); err != nil || !bytes.Equal(now, old) {
			return errChanged
		}
		return nil
	})
}

// saveAll writes the fixed files. After Ctrl+C it finishes the one at hand, and names the rest as not fixed.
func saveAll(ctx context.Context, results []fileResult) (wasInterrupted bool) {
	ctx, release := atomicfile.HoldSignals(ctx)
	defer release()
	for i, result := range results {
		if !result.awaitsSaving() {
			continue
		}
		if ctx.Err() != nil {
			results[i] = result.unsaved(errInterrupted)
		} else if err := result.save(); err != nil {
			results[i] = result.unsaved(err)
		}
	}
	return ctx.Err() != nil
}
