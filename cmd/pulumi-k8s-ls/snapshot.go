package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"pulumi-k8s-ls/internal/atomicfile"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/source/cluster"
	"pulumi-k8s-ls/internal/source/snapshot"
	"pulumi-k8s-ls/internal/walk"
)

func newSnapshotCommand() *cobra.Command {
	var connection cluster.Connection
	var output string
	command := &cobra.Command{
		Use:   "snapshot",
		Short: "Save what a cluster serves into the project",
		Long: "Save a cluster's release, kinds and CRD schemas as " + snapshot.FileName + " in the project's root.\n" +
			"Commit the file: the editor and check then judge programs against that cluster, offline.\n" +
			"It holds no credential or address. No other command contacts a cluster.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return takeSnapshot(command, connection, output) },
	}
	flags := command.Flags()
	flags.StringVar(&connection.Kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` (default $KUBECONFIG, or else ~/.kube/config)")
	flags.StringVar(&connection.Context, "context", "", "the `NAME` of a context in it (default its current context)")
	flags.DurationVar(&connection.Timeout, "timeout", 30*time.Second, "how long to wait for each answer")
	flags.StringVarP(&output, "output", "o", "", "write this `FILE` instead")
	return command
}

func takeSnapshot(command *cobra.Command, connection cluster.Connection, output string) error {
	if connection.Timeout <= 0 {
		return errors.New("--timeout must be above zero, such as 30s")
	}
	if output == "" {
		folder, err := os.Getwd()
		if err != nil {
			return err
		}
		output = filepath.Join(project.Root(folder), snapshot.FileName)
	}
	klog.SetLogger(klog.Logger{}) // client-go logs the errors that it also returns
	file, err := cluster.Capture(command.Context(), connection)
	if err != nil {
		return err
	}
	return saveSnapshot(command, file, output)
}

func saveSnapshot(command *cobra.Command, file *snapshot.File, path string) error {
	data, err := file.Encode()
	if err != nil {
		return err
	}
	outcome := "Unchanged"
	if old, err := os.ReadFile(path); err != nil || !bytes.Equal(old, data) {
		_, release := atomicfile.HoldSignals(command.Context())
		defer release()
		if err := atomicfile.Write(path, data); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, walk.Cause(err))
		}
		outcome = "Saved"
	}
	for _, sentence := range file.Missing {
		command.PrintErrln("warning:", sentence)
	}
	served, withFields := 0, 0
	for _, kind := range file.Kinds {
		if !kind.Unserved {
			served++
			if kind.Schema != nil {
				withFields++
			}
		}
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "%s %s: Kubernetes %s, %d kinds, %d of them with their own schema\n",
		outcome, path, file.Release, served, withFields)
	return err
}
