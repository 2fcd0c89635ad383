package git

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"fleetgen/internal/git/index"
)

// A hard link stands in for a disk that ignores case: two names, one file.
func TestOtherSpellingInsideTheWorkTree(t *testing.T) {
	repo := &Repo{Dir: t.TempDir()}
	in := func(name string) string { return filepath.Join(repo.Dir, "deploy", name) }
	err := errors.Join(os.Mkdir(in(""), 0o700), os.WriteFile(in("Out"), nil, 0o600), os.WriteFile(in("new"), nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	_ = os.Link(in("Out"), in("out")) // fails where the disk does ignore case
	for name, want := range map[string]string{"out": in("Out"), "Out": "", "new": "", "absent": ""} {
		if _, got := repo.otherSpelling(in(name), []index.Entry{{Path: "deploy/Out"}}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
