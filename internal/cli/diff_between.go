package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/report"
	"fleetgen/internal/review"
	"fleetgen/internal/review/between"
)

// notWithBetween are the flags of diff that --between refuses, and why.
var notWithBetween = []struct{ flag, reason string }{
	{"base", "both leaves are rendered from the work tree"},
	{"shard", "it compares just two leaves"},
	{"helm", "it compares the charts' versions and values, but not what they render"},
	{"repo", "it renders no Application's charts"},
}

func (c *diffCommand) runBetween(command *cobra.Command, leaves []string) error {
	for _, refused := range notWithBetween {
		if command.Flags().Changed(refused.flag) {
			return fmt.Errorf("--between does not take --%s: %s", refused.flag, refused.reason)
		}
	}
	if len(leaves) != 2 {
		return fmt.Errorf("--between needs two leaves, and got %d", len(leaves))
	}
	first, second := between.Path(leaves[0]), between.Path(leaves[1])
	target, err := c.renderer.open(c.scope.of([]string{first, second}))
	if err != nil {
		return err
	}
	found, err := between.Compare(command.Context(), target, first, second)
	if err != nil {
		return problem.WithOutcome(err, review.NothingCompared)
	}
	comparison := report.Comparison{Result: found.Result, Against: found.First, Notes: found.Legend, Between: true}
	return c.console.comparison(comparison, c.format.value)
}
