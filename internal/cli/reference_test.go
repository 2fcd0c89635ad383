package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"fleetgen/internal/testenv"
)

// allCommands lists the command tree, parents first, with what cobra adds when it runs.
func allCommands() []*cobra.Command {
	root := newRootCommand(newConsole(os.Stdout, os.Stderr), "")
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	return withDescendants(root)
}

func withDescendants(command *cobra.Command) []*cobra.Command {
	commands := []*cobra.Command{command}
	for _, child := range command.Commands() {
		commands = append(commands, withDescendants(child)...)
	}
	return commands
}

func flagsOf(command *cobra.Command) *pflag.FlagSet {
	flags := pflag.NewFlagSet(command.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(command.LocalFlags())
	flags.AddFlagSet(command.InheritedFlags())
	return flags
}

// Each fact has a line of its own, so that adding a shorthand or an alias changes no line.
func TestReleasedCommandsAndFlagsRemain(t *testing.T) {
	var lines []string
	for _, command := range allCommands() {
		path := command.CommandPath()
		lines = append(lines, path)
		for _, alias := range command.Aliases {
			lines = append(lines, path+" alias "+alias)
		}
		flagsOf(command).VisitAll(func(flag *pflag.Flag) {
			name := path + " --" + flag.Name
			choices := strings.Split(flag.Value.Type(), "|")
			for i := range choices { // a choice may be added at the end
				lines = append(lines, fmt.Sprintf("%s %s, default %q", name, strings.Join(choices[:i+1], "|"), flag.DefValue))
			}
			if flag.Shorthand != "" {
				lines = append(lines, name+" shorthand -"+flag.Shorthand)
			}
		})
	}
	testenv.KeepsReleased(t, "commands.txt", lines)
}

func TestCommandReferenceIsCurrent(t *testing.T) {
	path := filepath.Join(testenv.Root(), "docs", "commands.md")
	want := commandReference()
	if testenv.Updating() {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Error("docs/commands.md is stale; run `make reference`")
	}
}

const referenceHead = `<!-- Generated from the commands' help by "make reference". Do not edit. -->

# Command reference

Every command exits with 0 if all is clean, 1 for differences or findings, and 2 for a failure,
which includes a wrong call and a [selection](rendering.md#selecting-leaves) that matches no leaf.
Results go to standard output; progress, warnings and errors to standard error.
Colour and the progress bar appear only on a terminal, and ` + "`NO_COLOR`" + ` turns colour off.

| Command | Job |
|---|---|
`

func commandReference() string {
	var index, sections strings.Builder
	for _, command := range allCommands()[1:] {
		// The help for each shell is cobra's own text.
		if command.Hidden || command.Parent().Name() == "completion" {
			continue
		}
		name := strings.TrimPrefix(command.CommandPath(), "fleetgen ")
		fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", name, strings.ReplaceAll(name, " ", "-"), command.Short)
		fmt.Fprintf(&sections, "\n## %s\n\n%s.\n\n```text\n%s\n```\n", name, command.Short, helpOf(command))
	}
	return referenceHead + index.String() + sections.String()
}

func helpOf(command *cobra.Command) string {
	return strings.TrimSpace(strings.TrimSpace(command.Long) + "\n\n" + command.UsageString())
}
