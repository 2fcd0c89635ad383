package cli

import (
	"github.com/spf13/cobra"

	"fleetgen/internal/deploy/comment"
)

func newCommentCommand(console *console) *cobra.Command {
	var key string
	command := &cobra.Command{
		Use:   "comment github|gitlab NUMBER FILE",
		Short: "Keep one pull request comment up to date, from CI",
		Long: `Post FILE as a comment on pull request NUMBER, or replace the one that an earlier run posted.
The token is $FLEETGEN_COMMENT_TOKEN. The server and the project come from the CI job's own variables.`,
		Example: `  fleetgen comment github 42 diff.md`,
		Args:    cobra.ExactArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			updated, err := comment.Post(command.Context(), comment.Request{
				Service: args[0], Number: args[1], File: args[2], Key: key,
			})
			switch {
			case err != nil:
				return err
			case updated:
				console.result("updated the comment")
			default:
				console.result("added the comment")
			}
			return nil
		},
	}
	command.Flags().StringVar(&key, "key", "fleetgen", "a `NAME` that tells this comment from those of other fleets")
	return command
}
