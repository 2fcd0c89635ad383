package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
)

func TestCommittedFilesAreFresh(t *testing.T) {
	pkl, root := testenv.Program(t, "pkl"), testenv.Root()
	files, err := generate(t.Context(), apiserver.ForTest(t), pkl)
	if err != nil {
		t.Fatal(err)
	}
	checkCommitted(t, files)
	if stale, err := staleModules(root, files); err != nil || len(stale) > 0 {
		t.Errorf("%v are no longer generated (%v); run `make generate`", stale, err)
	}
	check := exec.CommandContext(t.Context(), pkl, "format", "--diff-name-only", filepath.Join(root, typesDir))
	if output, err := check.CombinedOutput(); err != nil {
		t.Errorf("pkl format: %v\n%s", err, output)
	}
}

func TestArgoCDTypesAreFresh(t *testing.T) {
	files, err := generateArgoCD(t.Context(), testenv.Shared(t, argoCDUpstream), testenv.Program(t, "pkl"))
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	checkCommitted(t, files)
}

func checkCommitted(t *testing.T, files map[string][]byte) {
	t.Helper()
	for path, fresh := range files {
		if committed, err := os.ReadFile(filepath.Join(testenv.Root(), path)); err != nil || !bytes.Equal(committed, fresh) {
			t.Errorf("%s is out of date (%v); run `make generate`", path, err)
		}
	}
}

func TestWriteRemovesOnlyGeneratedModules(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, typesDir), 0o755); err != nil {
		t.Fatal(err)
	}
	generated := []byte("// " + headerPrefix + "v1.0.0")
	for _, files := range []map[string][]byte{
		{typesDir + "base.pkl": []byte("// Source."), typesDir + "old.pkl": generated},
		{typesDir + "argoproj.pkl": []byte("// Code generated from Argo CD v1.0.0")},
		{typesDir + "new.pkl": generated},
	} {
		if err := write(root, files); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]bool{"base.pkl": true, "argoproj.pkl": true, "old.pkl": false, "new.pkl": true} {
		if _, err := os.Stat(filepath.Join(root, typesDir, name)); (err == nil) != want {
			t.Errorf("%s: exists should be %t: %v", name, want, err)
		}
	}
}
