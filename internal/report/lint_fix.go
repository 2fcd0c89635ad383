package report

import (
	"fmt"

	"fleetgen/internal/author/fix"
)

// FixSummary says what lint --fix did, or would do.
func FixSummary(result fix.Result, dryRun bool) string {
	if len(result.Edits) == 0 {
		return "Nothing to fix"
	}
	form := "Changed %s: %s removed, %d moved up. The render is the same"
	if dryRun {
		form = "Would change %s: %s removed, %d moved up. Nothing was written"
	}
	return fmt.Sprintf(form,
		amount(len(result.Edits), "file", "files"), amount(result.Removed, "override", "overrides"), result.Moved)
}
