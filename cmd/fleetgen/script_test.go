package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/script"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fleetgen": main})
}

// A script that has a fleet/ starts with templates/ beside it, and with defaultRoot unless it has a root module.
func TestScripts(t *testing.T) {
	scripts, err := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "*", "*.txtar"))
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	script.Run(t, testscript.Params{
		Files: scripts,
		Setup: setUp(t),
		Cmds:  scriptCommands(),
	})
}

func setUp(t *testing.T) func(*testscript.Env) error {
	pkl := testenv.Program(t, "pkl")
	return func(env *testscript.Env) error {
		env.Setenv("PATH", testenv.ScriptPath(env.Getenv("PATH"), pkl))
		env.Setenv("PKL_EXEC", pkl)
		env.Setenv("FLEETGEN_PKL_SOURCE", "none")
		env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		env.Setenv("CHECKOUT", testenv.Root())
		env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
		for _, role := range []string{"AUTHOR", "COMMITTER"} {
			env.Setenv("GIT_"+role+"_NAME", "test")
			env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
		}
		env.Values[testingKey{}] = env.T()
		if _, err := os.Stat(filepath.Join(env.WorkDir, "fleet")); os.IsNotExist(err) {
			return nil
		}
		if err := os.CopyFS(filepath.Join(env.WorkDir, "templates"), templates.FS()); err != nil {
			return err
		}
		if roots, _ := filepath.Glob(filepath.Join(env.WorkDir, "fleet", "*.pkl")); len(roots) > 0 {
			return nil
		}
		return os.WriteFile(filepath.Join(env.WorkDir, "fleet", "fleet.pkl"), []byte(defaultRoot), 0o644)
	}
}

type testingKey struct{}

const defaultRoot = `amends "../templates/AppEnvCluster.pkl"

configMaps { ["settings"] { data { ["app"] = module.app; ["cluster"] = module.cluster } } }
`

// needs makes a program available to the script, or skips it visibly.
func needs(ts *testscript.TestScript, _ bool, programs []string) {
	for _, name := range programs {
		path, err := testenv.Lookup(name)
		if err == nil {
			ts.Setenv("PATH", testenv.ScriptPath(ts.Getenv("PATH"), path))
			continue
		}
		if testenv.Strict() {
			ts.Fatalf("%v", err)
		}
		ts.Value(testingKey{}).(testscript.T).Skip(err)
	}
}
