package drift_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv/script"

	"fleetgen/internal/cli"
	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fleetgen": func() { os.Exit(cli.Main("")) }})
}

// The scripts share one server, so each keeps to namespaces and cluster names of its own.
func TestScripts(t *testing.T) { runScripts(t, "testdata", apiserver.ForTest(t), nil) }

func TestTwoServers(t *testing.T) {
	runScripts(t, "testdata/two-servers", apiserver.ForTest(t), apiserver.ForTest(t))
}

func runScripts(t *testing.T, dir string, server, second *apiserver.Server) {
	pkl, kubectl, helm := testenv.Program(t, "pkl"), testenv.Program(t, "kubectl"), testenv.Program(t, "helm")
	script.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", testenv.ScriptPath(testenv.ScriptPath(env.Getenv("PATH"), kubectl), helm))
			env.Setenv("PKL_EXEC", pkl)
			env.Setenv("FLEETGEN_PKL_SOURCE", "none")
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("KUBECONFIG", filepath.Join(env.WorkDir, ".kubeconfig"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			return errors.Join(
				os.WriteFile(env.Getenv("KUBECONFIG"), server.Kubeconfig, 0o600),
				os.CopyFS(filepath.Join(env.WorkDir, "templates"), templates.FS()))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":   script.Exits,
			"track":   track,
			"context": func(ts *testscript.TestScript, _ bool, args []string) { addContext(ts, server, second, args) },
		},
	})
}

// track NAMESPACE KIND/NAME ID marks an object as Argo CD does.
func track(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(
		ts.Exec(
			"kubectl",
			"annotate",
			"--overwrite",
			"--field-manager=argocd-controller",
			"-n",
			args[0],
			args[1],
			"argocd.argoproj.io/tracking-id="+args[2],
		),
	)
}
