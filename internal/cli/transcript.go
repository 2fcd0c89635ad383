package cli

import "fleetgen/internal/report"

// transcript prints results to standard output, and notes to standard error.
func (c *console) transcript(transcript report.Transcript) {
	for _, statement := range transcript {
		if statement.Note {
			c.Note("%s", statement.Text)
		} else {
			c.result("%s", statement.Text)
		}
	}
}
