package cli

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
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
			thread, err := openThread(args[0], args[1])
			if err != nil {
				return err
			}
			text, err := os.ReadFile(args[2])
			if err != nil {
				return err
			}
			updated, err := thread.Put(command.Context(), key, string(text))
			switch {
			case err != nil:
				return fmt.Errorf("cannot comment: %w", err)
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

func openThread(service, request string) (comment.Thread, error) {
	number, err := strconv.ParseUint(request, 10, 64)
	if err != nil {
		return comment.Thread{}, fmt.Errorf("%q is not the number of a pull request", request)
	}
	var unset problem.List
	variable := func(name string) string {
		if os.Getenv(name) == "" {
			unset = append(unset, problem.In("", "%s is not set", name))
		}
		return os.Getenv(name)
	}
	var thread comment.Thread
	switch token := variable("FLEETGEN_COMMENT_TOKEN"); service {
	case "github":
		thread = comment.GitHub(variable("GITHUB_API_URL"), variable("GITHUB_REPOSITORY"), number, token)
	case "gitlab":
		thread = comment.GitLab(variable("CI_API_V4_URL"), variable("CI_MERGE_REQUEST_PROJECT_ID"), number, token)
	default:
		return thread, fmt.Errorf("cannot comment on %q: choose github or gitlab", service)
	}
	return thread, unset.Err()
}
