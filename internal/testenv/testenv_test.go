package testenv

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestToolsAreThoseOfTheMakefile(t *testing.T) {
	makefile, err := os.ReadFile(filepath.Join(Root(), "Makefile"))
	if err != nil {
		t.Fatal(err)
	}
	if line := "\nconda_programs := " + strings.Join(Tools, " ") + "\n"; !strings.Contains(string(makefile), line) {
		t.Errorf("the Makefile lacks the line%s", line)
	}
}

func TestOnlyOtherProgramsComeFromPath(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for name, want := range map[string]bool{"kubectl": false, "git": true} {
		own := filepath.Join(dir, name)
		if err := os.WriteFile(own, []byte("#!/bin/sh\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		if found, err := Lookup(name); (found == own) != want {
			t.Errorf("Lookup(%q) = %q, %v", name, found, err)
		}
	}
}
