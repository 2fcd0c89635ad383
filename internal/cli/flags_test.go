package cli

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestNoFlagTakesAnEmptyValue(t *testing.T) {
	checked := 0
	commands := []*cobra.Command{newRootCommand(newConsole(os.Stdout, os.Stderr), "")}
	refuseEmptyValues(commands[0])
	for ; len(commands) > 0; commands = commands[1:] {
		command := commands[0]
		commands = append(commands, command.Commands()...)
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			checked++
			if command.ParseFlags([]string{"--" + flag.Name + "="}) == nil {
				t.Errorf("%s takes an empty --%s", command.CommandPath(), flag.Name)
			}
		})
	}
	if checked == 0 {
		t.Error("there are no flags")
	}
}

func TestCommasSeparateGlobsOutsideBraces(t *testing.T) {
	var got globs
	err := got.Set("eu-{1,{2,3}},us-1,{a,b}")
	if want := (globs{"eu-{1,{2,3}}", "us-1", "{a,b}"}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestHelmKeepsItsOwnTimeLimitUnlessOneIsGiven(t *testing.T) {
	for flag, want := range map[string]time.Duration{"--no-cache": 0, "--timeout=30s": 30 * time.Second} {
		command := &cobra.Command{}
		flags := addRenderFlags(command, newConsole(os.Stdout, os.Stderr))
		err := command.ParseFlags([]string{flag})
		if got := flags.settings().HelmTimeout; err != nil || got != want {
			t.Errorf("with %s: got %s, %v", flag, got, err)
		}
	}
}
