package cli

import "fleetgen/internal/report"

// transcript prints results to standard output, and notes to standard error.
func (c *console) transcript(transcript report.Transcript) {
	for _, statement := range transcript {
		if statement.Note {
			c.stderr.print(statement.Text)
		} else {
			c.stdout.print(statement.Text)
		}
	}
}
