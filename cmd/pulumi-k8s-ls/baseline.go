package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/baseline"
	"pulumi-k8s-ls/internal/check"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// baselineFlags name the baseline that a check reads, or the one that it writes.
type baselineFlags struct{ read, write string }

func (f *baselineFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.read, "baseline", "", "report only the findings that this `file` does not hold")
	flags.StringVar(&f.write, "write-baseline", "", "record the findings in this `file`, and accept them")
}

// open gives nil without either flag. A file that is there and is no baseline is never written over.
func (f *baselineFlags) open(folder string) (*baseline.Baseline, error) {
	given := cmp.Or(f.read, f.write)
	if given == "" {
		return nil, nil
	}
	accepted, err := baseline.Read(walk.Absolute(folder, given))
	isAbsent := errors.Is(err, fs.ErrNotExist)
	switch {
	case err == nil, isAbsent && f.write != "":
		return accepted, nil
	case f.write != "":
		return nil, fmt.Errorf("%s: %w; if it is to be replaced, delete it first", given, err)
	case isAbsent:
		return nil, fmt.Errorf("%s: %w; --write-baseline makes one", given, err)
	}
	return nil, fmt.Errorf("%s: %w", given, err)
}

func (f *baselineFlags) apply(accepted *baseline.Baseline, folder string, outcome *check.Outcome, aside io.Writer) error {
	run := baseline.Run{Folder: folder, Covers: outcome.Covers}
	if f.write != "" {
		accepted.Record(run, outcome.Findings)
		if err := accepted.Write(); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.write, err)
		}
		fmt.Fprintf(aside, "Wrote %s, with %s.\n", text.Printable(f.write), text.Count(accepted.Len(), "finding"))
	}
	accepted.Subtract(run, &outcome.Report)
	return nil
}
