package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/redact"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

func addShowSecretsFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("show-secrets", false, "print the values of Secrets, which are otherwise hidden")
}

// hideSecrets takes their values out of a render's warnings and, if err is one, its failure.
func hideSecrets(fleet *tree.Fleet, warnings *problem.List, err error) {
	*warnings = redact.Problems(fleet, *warnings)
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		failure.Problems = redact.Problems(fleet, failure.Problems)
	}
}
