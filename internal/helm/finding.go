package helm

import (
	"errors"
	"io/fs"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
)

// What can be wrong with an Application's charts. An error that is a [problem.Finding] is something that Argo CD
// would trip over too; any other means that fleetgen could not tell.
const (
	NoRevision problem.Rule = "revision"
	BadSource  problem.Rule = "source"
	BadValues  problem.Rule = "schema"
	BadRender  problem.Rule = "template"
	Unstable   problem.Rule = "unstable"
)

func newFinding(rule problem.Rule, format string, args ...any) problem.Finding {
	return problem.Finding{Rule: rule, Problem: problem.In("", format, args...)}
}

// asFinding recognises the errors in which a repository was read and lacks what a source names.
func asFinding(err error, subject string) error {
	if missing, is := errors.AsType[repos.Missing](err); is {
		return problem.Finding{Rule: NoRevision, Problem: missing.Problem}
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, repos.ErrOutside) {
		return newFinding(BadSource, "%s: %v", subject, err).
			WithHint("Check the path, and that it is committed at that revision.")
	}
	return err
}
