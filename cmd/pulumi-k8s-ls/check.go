package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/check"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/text"
)

type checkCommand struct {
	projectFlags
	format, failOn, colour          *choice
	fix, unsafe, diff, forceExclude bool
	failOnSkipped                   bool
	stdinName                       string
	baseline                        baselineFlags
}

func newCheckCommand() *cobra.Command {
	c := &checkCommand{}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report the findings in files and folders",
		Long: "Report the findings in files and folders, by default in the working directory.\n\n" +
			"The exit status is 0, or 1 when a finding reaches --fail-on, or 2 when the check could not be done.",
		Example: "  pulumi-k8s-ls check --kube-version 1.31\n  pulumi-k8s-ls check --diff infra/\n" +
			"  pulumi-k8s-ls check --stdin-filename index.ts < index.ts",
		RunE: c.run,
	}
	c.register(command)
	c.baseline.register(command)
	c.format = addChoice(command, "format", "how to write the findings", "text", "json", "sarif", "github", "gitlab")
	c.failOn = addChoice(command, "fail-on", "the least severity that makes the exit status 1", "error", "warning", "never")
	c.colour = addChoice(command, "color", "when to colour text", "auto", "always", "never")
	flags := command.Flags()
	flags.BoolVar(&c.fix, "fix", false, "make the safe fixes")
	flags.BoolVar(&c.unsafe, "unsafe-fixes", false, "with --fix or --diff, also those that may change what the program does")
	flags.BoolVar(&c.diff, "diff", false, "show the fixes and change nothing")
	flags.BoolVar(&c.forceExclude, "force-exclude", false, "apply the exclude setting also to paths that are given by name")
	flags.BoolVar(&c.failOnSkipped, "fail-on-skipped", false, "exit 2 if a file was skipped, or nothing was checked")
	flags.StringVar(&c.stdinName, "stdin-filename", "", "read standard input as if it were this `file`")
	return command
}

func (c *checkCommand) validate(paths []string) error {
	switch {
	case c.unsafe && !c.fix && !c.diff:
		return errors.New("--unsafe-fixes needs --fix to make them, or --diff to show them")
	case c.baseline.read != "" && c.baseline.write != "":
		return errors.New("give --baseline to use a baseline, or --write-baseline to make one")
	case c.diff && c.baseline.write != "":
		return errors.New("--diff changes nothing, so it takes no --write-baseline")
	case c.diff && c.format.value != "text":
		return errors.New("--diff writes a diff, so it takes no --format; JSON and SARIF always list the fixes")
	case c.stdinName == "" && slices.Contains(paths, "-"):
		return errors.New("standard input needs --stdin-filename, which gives its language and its settings")
	case c.stdinName != "" && slices.ContainsFunc(paths, func(path string) bool { return path != "-" }):
		return errors.New("--stdin-filename takes no other path")
	}
	return nil
}

func (c *checkCommand) run(command *cobra.Command, paths []string) error {
	if err := c.validate(paths); err != nil {
		return err
	}
	// Little stays alive in a run, so the collector would start after every few files. It counts this block,
	// which is never touched and so takes no memory.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	workspace, folder, err := c.workspace(command)
	if err != nil {
		return err
	}
	accepted, err := c.baseline.open(folder)
	if err != nil {
		return err
	}
	run := &check.Run{Workspace: workspace, Folder: folder, Fixes: c.treatment(), ForceExclude: c.forceExclude}
	outcome, out, err := c.examine(command, run, paths)
	if err != nil {
		return err
	}
	var unsaved error // fixes may have been made, so the report is due all the same
	if accepted != nil {
		unsaved = c.baseline.apply(accepted, folder, outcome, command.ErrOrStderr())
	}
	if err := errors.Join(unsaved, c.write(out, command.ErrOrStderr(), outcome)); err != nil {
		return err
	}
	return c.verdict(outcome)
}

func (c *checkCommand) treatment() check.Treatment {
	switch {
	case c.diff:
		return check.ShowFixes{Unsafe: c.unsafe}
	case c.fix:
		return check.MakeFixes{Unsafe: c.unsafe}
	}
	return nil
}

func (c *checkCommand) verdict(outcome *check.Outcome) error {
	switch {
	case outcome.Unwritten > 0:
		return fmt.Errorf("%s could not be fixed", text.Count(outcome.Unwritten, "file"))
	case c.failOnSkipped && len(outcome.Skipped) > 0:
		return fmt.Errorf("--fail-on-skipped: %s skipped", text.Count(len(outcome.Skipped), "file"))
	case c.failOnSkipped && outcome.Files == 0:
		return errors.New("--fail-on-skipped: nothing was checked")
	case slices.ContainsFunc(outcome.Findings, c.fails):
		return negative{}
	}
	return nil
}

// examine also says where the report goes: aside, when the output is the fixed text.
func (c *checkCommand) examine(command *cobra.Command, run *check.Run, paths []string) (*check.Outcome, io.Writer, error) {
	out := command.OutOrStdout()
	if c.stdinName != "" {
		outcome, content, err := run.Input(c.stdinName, command.InOrStdin())
		if _, isFixed := run.Fixes.(check.MakeFixes); isFixed && err == nil {
			_, err = out.Write(content)
			out = command.ErrOrStderr()
		}
		return outcome, out, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if isTerminal(command.ErrOrStderr()) {
		bar := &progress{out: command.ErrOrStderr(), next: time.Now().Add(time.Second)}
		run.Progress = bar.show
		defer bar.clear()
	}
	outcome, err := run.Paths(command.Context(), paths)
	return outcome, out, err
}

func (c *checkCommand) fails(finding report.Finding) bool {
	return c.failOn.value != "never" && (finding.Severity == "error" || finding.Severity == c.failOn.value)
}
