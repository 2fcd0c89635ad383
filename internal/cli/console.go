package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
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
	err    error
}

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

func (s *stream) print(text string) { _, _ = io.WriteString(s, text) }

func newConsole(stdout, stderr *os.File) *console {
	colored := os.Getenv("NO_COLOR") == ""
	return &console{
		stdout:      &stream{writer: stdout},
		stderr:      &stream{writer: stderr},
		stdoutStyle: report.Style{Color: colored && isTerminal(stdout)},
		stderrStyle: report.Style{Color: colored && isTerminal(stderr)},
		interactive: isTerminal(stderr),
	}
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (c *console) result(format string, args ...any) { c.stdout.print(plainLines(format, args...)) }
func (c *console) Note(format string, args ...any)   { c.stderr.print(plainLines(format, args...)) }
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

func plainLines(format string, args ...any) string {
	var text strings.Builder
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		text.WriteString(report.Plain(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return text.String()
}
