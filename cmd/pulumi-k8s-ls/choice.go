package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of some words.
type choice struct {
	value   string
	allowed []string
}

// addChoice adds such a flag. The first word is its default.
func addChoice(command *cobra.Command, flag, usage string, allowed ...string) *choice {
	c := &choice{allowed[0], allowed}
	command.Flags().Var(c, flag, usage)
	completeWith(command, flag, allowed)
	return c
}

func completeWith(command *cobra.Command, flag string, words []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}
