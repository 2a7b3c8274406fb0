package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/assist"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/rules"
)

func newExplainCommand() *cobra.Command {
	var flags projectFlags
	command := &cobra.Command{
		Use:   "explain [APIVERSION] KIND[.field...] | RULE",
		Short: "Describe a kind, a field or a rule",
		Example: "  pulumi-k8s-ls explain batch/v1beta1 CronJob\n  pulumi-k8s-ls explain deploy.spec.strategy\n" +
			"  pulumi-k8s-ls explain removed-api",
		Args: cobra.RangeArgs(1, 2), ValidArgsFunction: completeSubject,
		RunE: func(command *cobra.Command, args []string) error {
			page, err := explain(command, &flags, args)
			if err == nil {
				_, err = fmt.Fprintln(command.OutOrStdout(), page)
			}
			return err
		},
	}
	flags.register(command)
	return command
}

func explain(command *cobra.Command, flags *projectFlags, args []string) (string, error) {
	if rule := rules.Named(args[0]); rule != nil && len(args) == 1 {
		return assist.RulePage(rule, assist.Plain), nil
	}
	workspace, folder, err := flags.workspace(command)
	if err != nil {
		return "", err
	}
	p := workspace.Open(project.Place{Folder: folder, Top: folder})
	if problems := p.Validate(); len(problems) > 0 {
		return "", errors.Join(problems...)
	}
	ix, _ := p.Index()
	subject := args[len(args)-1]
	apiVersion := ""
	if len(args) == 2 {
		apiVersion = args[0]
	}
	assistant := assist.Assistant{Index: ix, Target: p.Target}
	assistant.Index = installation(p).Newest(ix, assistant.GroupsOf(apiVersion, subject), resource.Installs{})
	page, err := assistant.Explain(apiVersion, subject)
	if err != nil {
		return "", negative{err.Error()}
	}
	return page, nil
}

func completeSubject(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	ix := index.New(index.Sources{})
	words, kinds := rules.Names(), ix.BuiltIn()
	if len(args) > 0 {
		words, kinds = nil, ix.KindsOf(args[0])
	}
	for _, kind := range kinds {
		if !kind.Auxiliary && len(args) < 2 {
			words = append(words, kind.Kind)
		}
	}
	slices.Sort(words)
	return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp
}
