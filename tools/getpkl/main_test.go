package main

import (
	"os"
	"path/filepath"
	"testing"

	"fleetgen/internal/testenv"
)

func TestAWorkingLinkIsNotPointedAtItself(t *testing.T) {
	pkl, target := testenv.Program(t, "pkl"), filepath.Join(t.TempDir(), "pkl")
	t.Setenv("FLEETGEN_PKL_SOURCE", "none")
	for _, named := range []string{pkl, target} {
		t.Setenv("PKL_EXEC", named)
		if err := provide(t.Context(), target); err != nil {
			t.Fatal(err)
		}
		if linked, err := os.Readlink(target); err != nil || linked != pkl {
			t.Fatalf("with PKL_EXEC=%s, the link leads to %q, %v", named, linked, err)
		}
	}
}
