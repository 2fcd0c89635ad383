// Package argocd runs Argo CD's real controllers for tests, with redis, a git server, a hub and a second cluster.
//
// A package's tests share one rig, so each keeps to names of its own: of repositories, Applications and namespaces.
// No kubelet runs: a workload never becomes healthy unless a test sets its status, and a Job never ends.
package argocd

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv"
)

// sideBySide replaces the default of -parallel, the number of cores, because these tests mostly wait.
const sideBySide = "8"

var (
	// errUnconfined says why this process is not in a network namespace of its own. It is nil if it is.
	errUnconfined = errors.New("TestMain does not call argocd.Main")
	shared        = &Rig{}
	start         = sync.OnceValue(shared.start)
)

// Main is the TestMain of a package that uses the rig. fleetgen is the main function of that command.
//
// The application controller listens on every address and has no flag against it.
// So the test binary runs itself again, in a network namespace that has only loopback.
func Main(m *testing.M, fleetgen func()) {
	testscript.Main(confinedTests{m}, map[string]func(){"fleetgen": fleetgen})
}

type confinedTests struct{ tests *testing.M }

func (c confinedTests) Run() int {
	if isRerun() {
		errUnconfined = raiseLoopback()
	} else {
		code, err := rerunConfined()
		if err == nil {
			return code
		}
		errUnconfined = err
	}
	// The command line is parsed later, so it still has the last word.
	err := flag.Set("test.parallel", sideBySide)
	code := c.tests.Run()
	if err := errors.Join(err, shared.stop()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

// ForTest returns the rig, which starts at the first call and stops after the last test.
// If the test fails, the ends of the programs' logs are printed.
func ForTest(t testing.TB) *Rig {
	t.Helper()
	for _, name := range programs {
		testenv.Program(t, name)
	}
	testenv.Shared(t, crdFolder)
	if errUnconfined != nil {
		testenv.Missing(t, "Argo CD needs a network namespace of its own: "+errUnconfined.Error())
	}
	if err := start(); err != nil {
		t.Fatalf("starting Argo CD: %v", err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(shared.logs())
		}
	})
	return shared
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
