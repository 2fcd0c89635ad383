package evaluator

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Error is why a module has no result.
type Error struct {
	Message string  // one line
	Detail  string  // what else Pkl said; may span lines
	Frames  []Frame // innermost first
	Guard   Guard   // the option that would have let it through, if any
}

func (e *Error) Error() string {
	for _, frame := range e.Frames {
		if frame.File != "" {
			return frame.File + ":" + strconv.Itoa(frame.Line) + ": " + e.Message
		}
	}
	return e.Message
}

// Frame is a place in a module.
type Frame struct {
	File string // absolute; empty for the standard library and packages
	Line int    // from 1; 0 when unknown
}

// Guard names the field of [Options] or [Limits] that stopped an evaluation.
type Guard string

// The guards.
const (
	GuardRoot        Guard = "Root"
	GuardProperties  Guard = "Properties"
	GuardEnv         Guard = "AllowEnv"
	GuardHTTPS       Guard = "AllowHTTPS"
	GuardTimeout     Guard = "Timeout"
	GuardMemory      Guard = "Memory"
	GuardFileBytes   Guard = "FileBytes"
	GuardOutputBytes Guard = "OutputBytes"
)

// A frame is three lines: the source, carets under it, and the location.
var framePattern = regexp.MustCompile(
	`(?m)^(?:│ )*(\d+) \| .*\n(?:│ )* *\^*\n(?:│ )*at .*? \((\w+:[^ \n]*?)(?:, line \d+)?\)$\n?`)

// What Pkl draws around the repeated frames of a stack overflow.
var loopPattern = regexp.MustCompile(`(?m)^(?:│ )*(?:┌─ \d+ repetitions of:|└─|│ ?)$\n?`)

// parseError takes Pkl's report apart: a message, then frames, with a hint after the first.
func parseError(report string) *Error {
	parsed := &Error{}
	for _, match := range framePattern.FindAllStringSubmatch(report, -1) {
		if !strings.HasPrefix(match[2], batchURI) {
			line, _ := strconv.Atoi(match[1])
			parsed.Frames = append(parsed.Frames, Frame{File: fileOf(match[2]), Line: line})
		}
	}
	prose := loopPattern.ReplaceAllString(framePattern.ReplaceAllString(report, ""), "")
	var lines []string
	for line := range strings.Lines(strings.TrimPrefix(prose, "–– Pkl Error ––")) {
		line = strings.TrimRight(line, " \r\n")
		if line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		lines = []string{"Pkl failed without a message"}
	}
	parsed.Message, parsed.Detail = lines[0], strings.Join(lines[1:], "\n")
	return parsed
}

// fileOf returns the path that a file URI names, or "" for any other URI.
func fileOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	return parsed.Path
}

func fileURI(path string) *url.URL { return &url.URL{Scheme: "file", Path: path} }
