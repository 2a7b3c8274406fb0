package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pulumi-k8s-ls/internal/pull"
	"pulumi-k8s-ls/internal/remote"
	"pulumi-k8s-ls/internal/text"
)

type pullCommand struct {
	projectFlags
	client   pull.Client
	isDryRun bool
}

func newPullCommand() *cobra.Command {
	c := &pullCommand{client: pull.Client{Cache: remote.UserCache()}}
	command := &cobra.Command{
		Use:   "pull [PATH]",
		Short: "Download the charts, manifests and operators' CRDs that a project uses",
		Args:  cobra.MaximumNArgs(1),
		Long: "Download the charts, the manifests and the operators' CRDs that the programs at a path use into your cache.\n" +
			"The editor and check then read them from there, offline. Your logins are those that you have given Helm.\n" +
			fmt.Sprintf("A chart may have %d MB, a repository's index %d MB, and a manifest %d MB.",
				pull.MaxChartSize>>20, pull.MaxIndexSize>>20, pull.MaxManifestSize>>20),
		RunE: c.run,
	}
	c.register(command)
	flags := command.Flags()
	flags.BoolVar(&c.isDryRun, "dry-run", false, "list what would be downloaded, and contact nothing")
	flags.BoolVar(&c.client.Refresh, "refresh", false, "download again what has a fixed version, too")
	flags.BoolVar(&c.client.PlainHTTP, "plain-http", false, "speak HTTP without TLS to OCI registries")
	flags.StringVar(&c.client.GitHub, "github-files", "https://raw.githubusercontent.com", "the `URL` that serves GitHub's files, for operators' CRDs")
	flags.DurationVar(&c.client.Timeout, "timeout", 2*time.Minute, "how long each download may take")
	return command
}

func (c *pullCommand) run(command *cobra.Command, args []string) error {
	if c.client.Timeout <= 0 {
		return errors.New("--timeout must be above zero, such as 30s")
	}
	projects, folder, err := c.workspace(command)
	if err != nil {
		return err
	}
	place, path, err := placeOf(folder, args)
	if err != nil {
		return err
	}
	list, problems := pull.Find(projects, place, path)
	if problems != nil {
		return errors.Join(problems...)
	}
	for _, sentence := range list.Unnamed {
		command.PrintErrln("warning:", forLogs(sentence))
	}
	if c.isDryRun {
		for _, item := range list.Items() {
			fmt.Fprintln(command.OutOrStdout(), forLogs(item.String()))
		}
		return nil
	}
	return pullAll(command, &c.client, list.Items())
}

func pullAll(command *cobra.Command, client *pull.Client, items []pull.Item) error {
	out := command.OutOrStdout()
	if len(items) == 0 {
		fmt.Fprintln(out, "Nothing to pull: no program here names a remote chart, a manifest's URL or an operator's release.")
		return nil
	}
	var failures []error
	for i, item := range items {
		fmt.Fprintf(out, "[%d/%d] %s: ", i+1, len(items), forLogs(item.String()))
		outcome, err := client.Pull(command.Context(), item)
		if err != nil {
			outcome = "failed"
			failures = append(failures, errors.New(forLogs(fmt.Sprintf("%s: %v", item, err))))
		}
		fmt.Fprintln(out, outcome)
	}
	fmt.Fprintf(out, "%d of %d are up to date in %s\n", len(items)-len(failures), len(items), client.Cache)
	return errors.Join(failures...)
}

func forLogs(words string) string { return text.Printable(text.WithoutLogins(words)) }
