package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang/languages"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/rules"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// projectFlags are the flags that override the settings file.
type projectFlags struct {
	kubeVersion, schema string
	crds, operators     []string
}

// oldestCompleted is the oldest release that a shell offers for --kube-version.
const oldestCompleted = 16

func (f *projectFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.kubeVersion, "kube-version", "",
		fmt.Sprintf("the Kubernetes `release` to judge against, or several with commas between (default: the settings', else %s)", index.Newest))
	flags.StringVar(&f.schema, "schema", "", "a provider schema `file` to use beside the built-in one")
	flags.StringArrayVar(&f.crds, "crds", nil, "a file or folder with CRDs; repeat the flag for another `path`")
	flags.StringArrayVar(&f.operators, "operator", nil,
		"an operator's release, as `NAME=RELEASE`; repeat the flag for another (default: what the project installs)")
	cobra.CheckErr(command.RegisterFlagCompletionFunc("operator", completeOperator))
	var releases []string
	for release := index.Newest; release >= oldestCompleted; release-- {
		releases = append(releases, release.String())
	}
	completeWith(command, "kube-version", releases)
}

// workspace also returns the working directory.
func (f *projectFlags) workspace(command *cobra.Command) (*project.Workspace, string, error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, "", err
	}
	var settings project.Settings
	if command.Flags().Changed("kube-version") {
		if err := settings.StateTargets(f.kubeVersion); err != nil {
			return nil, "", fmt.Errorf("--kube-version: %w", err)
		}
	}
	if f.schema != "" {
		settings.Schema = walk.Absolute(folder, f.schema)
	}
	for _, path := range f.crds {
		settings.CRDs = append(settings.CRDs, walk.Absolute(folder, path))
	}
	for _, stated := range f.operators {
		operator, release, isWhole := strings.Cut(stated, "=")
		if !isWhole {
			return nil, "", fmt.Errorf("--operator: %q names no release; write it like cert-manager=1.16", stated)
		}
		if err := settings.StateOperator(operator, release, "--operator"); err != nil {
			return nil, "", fmt.Errorf("--operator: %w", err)
		}
	}
	notice := func(message string) { fmt.Fprintf(command.ErrOrStderr(), "%s: %s\n", name, text.Printable(message)) }
	return project.NewWorkspace(project.Options{Flags: settings, Rules: rules.Names(), Notice: notice}), folder, nil
}

func completeOperator(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	names := project.OperatorNames()
	for i := range names {
		names[i] += "="
	}
	return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// placeOf reads the optional PATH of a command.
func placeOf(folder string, args []string) (place project.Place, path string, err error) {
	given := "."
	if len(args) > 0 {
		given = args[0]
	}
	path = walk.Absolute(folder, given)
	info, err := os.Stat(path)
	if err != nil {
		return place, "", fmt.Errorf("%s: %w", given, walk.Cause(err))
	}
	place = project.Place{Folder: path, Top: folder}
	if !info.IsDir() {
		place.Folder = filepath.Dir(path)
		place.Language = languages.ByPath(path)
	}
	return place, path, nil
}
