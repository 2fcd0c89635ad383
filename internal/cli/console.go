package cli

import (
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/report"
)

// console sends results to standard output, and everything else to standard error. It is the fleet's observer.
type console struct {
	stdout, stderr           *stream
	stdoutStyle, stderrStyle report.Style
	interactive              bool // standard error is a terminal
}

// stream keeps the first failure to write, so that a result cut short never passes for a whole one.
type stream struct {
	mutex  sync.Mutex
	writer io.Writer
	style  report.Style
	err    error
}

// Write passes data on as it is. It is for manifests and JSON; all text for people goes through print.
func (s *stream) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err != nil {
		return 0, s.err
	}
	var written int
	written, s.err = s.writer.Write(data)
	return written, s.err
}

func (s *stream) print(text string) { _, _ = io.WriteString(s, s.style.Inert(text)) }

func newConsole(stdout, stderr *os.File) *console {
	colored := os.Getenv("NO_COLOR") == ""
	stdoutStyle := report.Style{Color: colored && isTerminal(stdout)}
	stderrStyle := report.Style{Color: colored && isTerminal(stderr)}
	return &console{
		stdout:      &stream{writer: stdout, style: stdoutStyle},
		stderr:      &stream{writer: stderr, style: stderrStyle},
		stdoutStyle: stdoutStyle,
		stderrStyle: stderrStyle,
		interactive: isTerminal(stderr),
	}
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (c *console) result(format string, args ...any) { c.stdout.print(report.Linef(format, args...)) }
func (c *console) Note(format string, args ...any)   { c.stderr.print(report.Linef(format, args...)) }
func (c *console) Warn(problems problem.List)        { c.stderr.print(c.stderrStyle.Warnings(problems)) }
func (c *console) fail(problems problem.List)        { c.stderr.print(c.stderrStyle.Errors(problems)) }

// json prints a result for programs. The stream keeps any failure.
func (c *console) json(value any) {
	text, err := report.JSON(value)
	if err != nil {
		c.stdout.err = err
		return
	}
	_, _ = c.stdout.Write(text)
}

func (c *console) resultError() error {
	if c.stdout.err != nil {
		return fmt.Errorf("cannot write the result: %w", c.stdout.err)
	}
	return nil
}
