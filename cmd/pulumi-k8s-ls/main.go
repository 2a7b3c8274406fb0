// Command pulumi-k8s-ls is a language server and a checker for Pulumi Kubernetes programs in Python and TypeScript.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/resident"
	_ "pulumi-k8s-ls/internal/resident/midway" // these two act while the others initialize
	_ "pulumi-k8s-ls/internal/startup"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/server"
)

// version is set by the linker in a release.
var version = "0.1.0"

const name = "pulumi-k8s-ls"

// negative is a "no" that is a command's answer, and no failure to give one: the exit status is 1 instead of 2.
type negative struct{ message string }

func (n negative) Error() string { return n.message }

func main() {
	os.Exit(run())
}

func run() int {
	err := newRootCommand().Execute()
	if err == nil {
		return 0
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, text.Printable(strings.TrimSuffix(line, "\n")))
	}
	if _, isAnswer := errors.AsType[negative](err); isAnswer {
		return 1
	}
	return 2
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     name,
		Short:   "A checker and a language server for Pulumi Kubernetes programs",
		Version: version, SilenceUsage: true, SilenceErrors: true,
	}
	root.SetVersionTemplate(name + " {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(
		newCheckCommand(), newExplainCommand(), newInfoCommand(), newPullCommand(),
		newServeCommand(), newSnapshotCommand(), newVersionCommand(),
	)
	return root
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) { fmt.Fprintln(command.OutOrStdout(), name, version) },
	}
}

func newServeCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "serve", Short: "Run the language server on standard input and output", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			resident.ReleaseBinary()
			if !server.Serve(command.Context(), command.InOrStdin(), command.OutOrStdout(), command.ErrOrStderr(), version) {
				return negative{} // the protocol asks for 1 after an exit without a shutdown
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", true, "accepted because editors pass it; there is no other transport")
	command.Flags().Int("clientProcessId", 0, "accepted because editors pass it")
	cobra.CheckErr(command.Flags().MarkHidden("clientProcessId"))
	return command
}
