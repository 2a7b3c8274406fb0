package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/walk"
	"pulumi-k8s-ls/internal/workspace"
)

func newInfoCommand() *cobra.Command {
	var flags projectFlags
	command := &cobra.Command{
		Use: "info [PATH]", Short: "Say which target, schema, SDK, CRDs and operators' releases apply at a path, and why", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			projects, folder, err := flags.workspace(command)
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
			p := projects.Open(place)
			return errors.Join(append(p.Validate(), report.Info(command.OutOrStdout(), p, installedReleases(p), path, folder))...)
		},
	}
	flags.register(command)
	return command
}

// installedReleases is empty for a folder outside any repository or project.
func installedReleases(p *project.Project) operators.Releases {
	if p.SearchRoot == "" {
		return nil
	}
	return operators.Find(p, workspace.New().Survey(p.SearchRoot, ""))
}
