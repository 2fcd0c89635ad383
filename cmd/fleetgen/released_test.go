package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/script"
)

// TestReleasedProjects runs the same scripts on each release's project, which they unpack from $PROJECT.
func TestReleasedProjects(t *testing.T) {
	for _, project := range testenv.Released(t, "project.tar.gz") {
		t.Run(filepath.Base(filepath.Dir(project)), func(t *testing.T) {
			params := pipelineParams(t, filepath.Join(testenv.Root(), "testdata", "released", "scripts"))
			common := params.Setup
			params.Setup = func(env *testscript.Env) error {
				env.Setenv("PROJECT", project)
				return common(env)
			}
			script.Run(t, params)
		})
	}
}
