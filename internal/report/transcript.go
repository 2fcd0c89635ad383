package report

// Transcript is what a command that writes sources tells the user: its results and notes, in order.
type Transcript []Statement

// Statement is one or more lines of a transcript.
type Statement struct {
	Text string
	Note bool // advice, which is no part of the result
}

func (t *Transcript) result(format string, args ...any) {
	*t = append(*t, Statement{Text: Linef(format, args...)})
}

func (t *Transcript) note(format string, args ...any) {
	*t = append(*t, Statement{Text: Linef(format, args...), Note: true})
}

// indented adds a result for each line of code.
func (t *Transcript) indented(lines ...string) {
	for _, line := range lines {
		t.result("  %s", line)
	}
}
