package helm

import (
	"errors"
	"io/fs"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
)

// Fault is a kind of finding. The names are part of the JSON output.
type Fault string

// The faults.
const (
	NoRevision Fault = "revision"
	BadSource  Fault = "source"
	BadValues  Fault = "schema"
	BadRender  Fault = "template"
	Unstable   Fault = "unstable"
	Clash      Fault = "clash"
)

// Finding is something that Argo CD would trip over too. Any other error means that fleetgen could not tell.
type Finding struct {
	Fault Fault
	problem.Problem
}

func (f Finding) Unwrap() error { return f.Problem }

func found(fault Fault, format string, args ...any) Finding {
	return Finding{fault, problem.In("", format, args...)}
}

func (f Finding) withHint(format string, args ...any) Finding {
	f.Problem = f.WithHint(format, args...)
	return f
}

// asFinding recognises the errors in which a repository was read and lacks what a source names.
func asFinding(err error, subject string) error {
	if missing, is := errors.AsType[repos.Missing](err); is {
		return Finding{NoRevision, missing.Problem}
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, repos.ErrOutside) {
		return found(BadSource, "%s: %v", subject, err).withHint("Check the path, and that it is committed at that revision.")
	}
	return err
}

// causes gathers findings, one for each message, with the leaves that it concerns.
type causes []Finding

func (c *causes) add(finding Finding, leaves ...string) {
	at := slices.IndexFunc(*c, func(known Finding) bool { return known.Message == finding.Message })
	if at < 0 {
		at, finding.Leaves = len(*c), nil
		*c = append(*c, finding)
	}
	known := &(*c)[at]
	for _, leaf := range leaves {
		if position, listed := slices.BinarySearch(known.Leaves, leaf); !listed {
			known.Leaves = slices.Insert(known.Leaves, position, leaf)
		}
	}
}

func (c *causes) addError(err error, leaf string) {
	for _, p := range problem.From(err) {
		c.add(Finding{Problem: p}, leaf)
	}
}

func (c *causes) problems() (problems problem.List) {
	for _, finding := range *c {
		problems = append(problems, finding.Problem)
	}
	return problems
}
