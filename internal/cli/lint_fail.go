package cli

import (
	"github.com/spf13/cobra"

	"fleetgen/internal/inspect/lint/rulenames"
)

func addFailOnFlag(command *cobra.Command) *choice {
	notice, warning, failure := string(rulenames.Notice), string(rulenames.Warning), string(rulenames.Error)
	usage := "exit 1 only for findings of this severity or a graver one"
	return addChoiceFlag(command, "fail-on", usage, notice, notice, warning, failure)
}
