package report

import (
	"path/filepath"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Initialized tells what init wrote into dir. The templates get one line together.
func Initialized(dir string, done scaffold.Initialized) (t Transcript) {
	if len(done.Created) > 0 {
		templates := filepath.Join(dir, "templates")
		t.result("created %s", problem.Folder(templates))
		for _, path := range done.Created {
			if !files.Within(templates, path) {
				t.result("created %s", problem.Path(path))
			}
		}
		t.note("Render it with: fleetgen eval %s", problem.Path(filepath.Join(dir, "fleet")))
	}
	if done.Pipeline != nil {
		t.pipeline(done.Pipeline)
	}
	return t
}

func (t *Transcript) pipeline(pipeline *scaffold.Pipeline) {
	path := problem.Path(pipeline.Path)
	if pipeline.Exists {
		t.result("%s is up to date", path)
	} else {
		t.result("created %s", path)
	}
	if pipeline.Include != "" {
		t.note(".gitlab-ci.yml was left as it is. Add this to it:\n  include:\n    - local: %s", pipeline.Include)
	}
	if pipeline.OnBranches {
		t.note("The review runs in branch pipelines, as .gitlab-ci.yml starts no merge request pipelines.\n" +
			"If a file that it includes does, set FLEETGEN_REVIEW_IN to merge_request.")
	}
	if pipeline.Unfinished {
		t.note("Set FLEETGEN_URL and FLEETGEN_SHA256 in %s; its first lines say what else it needs.", path)
	} else {
		t.note("The first lines of %s say which tokens it needs.", path)
	}
}

// Upgraded tells what init --upgrade changed in dir.
func Upgraded(dir string, upgraded scaffold.Upgraded) (t Transcript) {
	for _, path := range upgraded.Written {
		t.result("updated %s", problem.Path(path))
	}
	for _, path := range upgraded.Removed {
		t.result("removed %s", problem.Path(path))
	}
	if len(t) == 0 {
		t.result("%s is up to date", problem.Folder(filepath.Join(dir, "templates")))
	}
	return t
}

// AddedLeaves tells which leaves new created, and which it found.
func AddedLeaves(added scaffold.Added) (t Transcript) {
	for _, path := range added.Existing {
		t.note("%s is already there", problem.Path(path))
	}
	for _, path := range added.Created {
		t.result("created %s", problem.Path(path))
	}
	return t
}
