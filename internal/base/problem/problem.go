// Package problem describes errors and warnings in terms of the user's files.
package problem

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Problem is one thing that is wrong, where it is, and what to do about it.
type Problem struct {
	File    string   // absolute; empty when no file is to blame
	Line    int      // from 1; 0 when unknown
	Message string   // one line
	Source  string   // the text of Line
	Hint    string   // details and the remedy; may span lines
	Leaves  []string // the leaves that it breaks
}

// In returns a problem with file as a whole.
func In(file, format string, args ...any) Problem {
	return Problem{File: file, Message: fmt.Sprintf(format, args...)}
}

// WithHint returns p with a remedy.
func (p Problem) WithHint(format string, args ...any) Problem {
	p.Hint = fmt.Sprintf(format, args...)
	return p
}

// Headline is the location and the message, as compilers print them.
func (p Problem) Headline() string {
	switch {
	case p.File == "":
		return p.Message
	case p.Line == 0:
		return Path(p.File) + ": " + p.Message
	default:
		return Path(p.File) + ":" + strconv.Itoa(p.Line) + ": " + p.Message
	}
}

func (p Problem) Error() string {
	if p.Hint == "" {
		return p.Headline()
	}
	return p.Headline() + "\n  " + strings.ReplaceAll(p.Hint, "\n", "\n  ")
}

// List reports several problems together. Return it through Err.
type List []Problem

// Err returns the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// From returns the problems in err; any other error becomes one without a location.
func From(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if one, ok := errors.AsType[Problem](err); ok {
		return List{one}
	}
	message, more, _ := strings.Cut(err.Error(), "\n")
	return List{{Message: message, Hint: more}}
}

// Path spells an absolute path for a message: relative to the current directory.
func Path(path string) string {
	cwd, err := os.Getwd()
	if err != nil || !filepath.IsAbs(path) {
		return path
	}
	// Fleets are addressed by their real path, which the shell's $PWD need not be.
	if resolved, err := filepath.EvalSymlinks(cwd); err == nil {
		cwd = resolved
	}
	relative, err := filepath.Rel(cwd, path)
	if err != nil {
		return path
	}
	return relative
}
