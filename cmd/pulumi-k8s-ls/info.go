package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/walk"
)

func newInfoCommand() *cobra.Command {
	var flags projectFlags
	command := &cobra.Command{
		Use: "info [PATH]", Short: "Say which target, schema, SDK and CRDs apply at a path, and why", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			workspace, folder, err := flags.workspace(command)
			if err != nil {
				return err
			}
			given := append(args, ".")[0]
			path := walk.Absolute(folder, given)
			info, err := os.Stat(path)
			if err != nil {
				return fmt.Errorf("%s: %w", given, walk.Cause(err))
			}
			place := project.Place{Folder: path, Top: folder}
			if !info.IsDir() {
				place.Folder, place.Language = filepath.Dir(path), languages.ByPath(path)
			}
			p := workspace.Open(place)
			return errors.Join(append(p.Validate(), report.Info(command.OutOrStdout(), p, path, folder))...)
		},
	}
	flags.register(command)
	return command
}
