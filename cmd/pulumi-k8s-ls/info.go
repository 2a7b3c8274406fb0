package main

import (
	"errors"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/report"
	"pulumi-k8s-ls/internal/workspace"
)

func newInfoCommand() *cobra.Command {
	var flags projectFlags
	command := &cobra.Command{
		Use:   "info [PATH]",
		Short: "Say which target, schema, SDK, CRDs and operators' releases apply at a path, and why",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(command *cobra.Command, args []string) error { return showInfo(command, &flags, args) },
	}
	flags.register(command)
	return command
}

func showInfo(command *cobra.Command, flags *projectFlags, args []string) error {
	projects, folder, err := flags.workspace(command)
	if err != nil {
		return err
	}
	place, path, err := placeOf(folder, args)
	if err != nil {
		return err
	}
	p := projects.Open(place)
	problems := p.Validate()
	err = report.Info(command.OutOrStdout(), p, installation(p).Releases, path, folder)
	return errors.Join(append(problems, err)...)
}

// installation is empty for a folder outside any repository or project.
func installation(p *project.Project) *operators.Installation {
	survey := &workspace.Survey{}
	if p.SearchRoot != "" {
		survey = workspace.New().Survey(p.SearchRoot, "")
	}
	return operators.Survey(p, survey)
}
