package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"fleetgen/internal/author/set"
	"fleetgen/internal/base/problem"
)

type setCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	dryRun   bool
	asText   bool
}

func newSetCommand(console *console) *cobra.Command {
	c := &setCommand{console: console}
	command := &cobra.Command{
		Use:   "set {image REPO:TAG | KIND/NAME FIELD VALUE} [PATH...]",
		Short: "Give the selected leaves an image version, or any field a value",
		Long: `Edit the sources so that exactly the selected leaves have an image version, or a value in a field.

It changes the literal that feeds the field, or else adds an override to the highest layer that
holds only the selection, and removes the overrides that are no longer needed. It writes only
after it has rendered every leaf that the edit can reach. Then it prints the edited lines,
and what changes in the render. It does not write out/: run eval for that.

KIND/NAME and FIELD are as for get. VALUE is data, and stays text if the field holds text.

Exit codes: 0 set, or there already; 2 refused or failed, and nothing was changed.`,
		Example: `  fleetgen set image registry.example.com/chat:2.32.0 --env dev
  fleetgen set image registry.example.com/chat:2.32.0 fleet/chat/prod --dry-run
  fleetgen set ConfigMap/chat data.HISTORY_DAYS 30 fleet/chat/qa
  fleetgen set 'Application/*' 'spec.sources[1].helm.valuesObject.replicas' 3 fleet/logs`,
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) < settingArguments(arguments) {
				return errors.New("want image REPO:TAG, or KIND/NAME FIELD VALUE")
			}
			return nil
		},
		RunE: func(command *cobra.Command, arguments []string) error { return c.run(command.Context(), arguments) },
	}
	c.scope = addScopeFlags(command)
	c.renderer = addRenderFlags(command, console)
	command.Flags().BoolVar(&c.dryRun, "dry-run", false, "show the edit, and write nothing")
	command.Flags().BoolVar(&c.asText, "string", false, "take VALUE as text, even if it reads as a number or a boolean")
	command.Flag("show-secrets").Usage = "print edited lines and errors that may hold secrets"
	command.ValidArgsFunction = completeSet
	return command
}

// settingArguments is how many arguments come before the paths.
func settingArguments(arguments []string) int {
	if len(arguments) > 0 && arguments[0] == "image" {
		return 2
	}
	return 3
}

func completeSet(_ *cobra.Command, arguments []string, _ string) ([]string, cobra.ShellCompDirective) {
	switch {
	case len(arguments) == 0:
		return []string{"image"}, cobra.ShellCompDirectiveNoFileComp
	case len(arguments) < settingArguments(arguments):
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}

func (c *setCommand) request(arguments []string) (set.Request, error) {
	if arguments[0] == "image" {
		return set.Image(arguments[1])
	}
	return set.Field(arguments[0], arguments[1], arguments[2], c.asText)
}

func (c *setCommand) run(ctx context.Context, arguments []string) error {
	request, err := c.request(arguments)
	if err != nil {
		return err
	}
	target, err := c.renderer.open(c.scope.of(arguments[settingArguments(arguments):]))
	if err != nil {
		return err
	}
	result, err := set.Run(ctx, target, request, c.dryRun)
	if err != nil {
		return err
	}
	if len(result.Files) == 0 {
		c.console.Note("nothing to change: the value is already in %s", problem.Count(result.Leaves, "leaf", "leaves"))
		return nil
	}
	c.console.stdout.print(c.console.stdoutStyle.Set(result, c.renderer.showSecrets))
	if edited := problem.Count(len(result.Files), "file", "files"); c.dryRun {
		c.console.Note("would edit %s; nothing was written", edited)
	} else {
		c.console.Note("edited %s; `fleetgen eval` renders the change", edited)
	}
	return nil
}
