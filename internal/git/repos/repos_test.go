package repos

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/testenv"
)

const address = "https://git.example.com/acme/charts"

func shell(t *testing.T, dir, script string) {
	t.Helper()
	testenv.Program(t, "git")
	command := exec.CommandContext(
		t.Context(),
		"sh",
		"-ec",
		`save() { git add .; git -c user.name=t -c user.email=t@example.com commit -qm x; };`+script,
	)
	command.Dir, command.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func newSet(t *testing.T, options Options) *Set {
	t.Helper()
	set, err := New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = set.Close() })
	return set
}

func wantAt(t *testing.T, set *Set, url, revision, want string) {
	t.Helper()
	tree, err := set.Open(t.Context(), url, revision)
	if _, missing := errors.AsType[Missing](err); missing && want == "" {
		return
	} else if err != nil {
		t.Fatalf("%s: %v", revision, err)
	}
	if data, err := tree.ReadFile("f"); string(data) != want+"\n" {
		t.Errorf("%s has %q, %v; want %q", revision, data, err, want)
	}
}

func TestRevisions(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, `git init -qb main; git remote add origin git@git.example.com:acme/charts.git
		echo 1 >f; save; git tag v1.0.0; git update-ref refs/remotes/origin/old HEAD
		echo 2 >f; save; git tag v1.1.0; echo 3 >f; save; echo dirty >f`)
	set := newSet(t, Options{Checkout: dir})
	for revision, want := range map[string]string{
		"": "3", "main": "3", "refs/heads/main": "3", "v1.0.0": "1", "old": "1", "1.*": "2",
		"v9.0.0": "", "HEAD~1": "", "--all": "", "abcdef0123": "",
	} {
		wantAt(t, set, address, revision, want)
	}
}

func TestFetchFollowsBranchesAndNeverGoesStale(t *testing.T) {
	dir, cacheDir := t.TempDir(), t.TempDir()
	t.Setenv(cache.DirVariable, cacheDir)
	shell(t, dir, `git init -qb main; echo 1 >f; save`)
	wantAt(t, newSet(t, Options{Fetch: true}), "file://"+dir, "main", "1")
	shell(t, dir, `echo 2 >f; save`)
	wantAt(t, newSet(t, Options{Fetch: true}), "file://"+dir, "HEAD", "2")
	shell(t, cacheDir, `for config in repos/*/config; do echo '[' >$config; done`)
	wantAt(t, newSet(t, Options{Fetch: true}), "file://"+dir, "main", "2")
	wantAt(t, newSet(t, Options{Fetch: true}), "file://"+dir, "main", "2")
	shell(t, dir, `rm -rf .git`)
	_, err := newSet(t, Options{Fetch: true}).Open(t.Context(), "file://"+dir, "main")
	if _, missing := errors.AsType[Missing](err); err == nil || missing {
		t.Errorf("a repository that is gone gives %v", err)
	}
}

func TestNothingOutsideIsRead(t *testing.T) {
	for _, ending := range []string{"", "git init -q; save"} {
		dir := t.TempDir()
		shell(t, dir, `echo no >private; mkdir -p r/a/b r/a-z; cd r; echo yes >f; ln -s ../../f a/b/in
			ln -s ../private up; ln -s "$PWD/../private" absolute; ln -s loop loop; ln -s . a-z/self;`+ending)
		tree, err := newSet(
			t,
			Options{Dirs: map[string]string{address: filepath.Join(dir, "r")}},
		).Open(t.Context(), address, "HEAD")
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]error{
			"../private": ErrOutside,
			"up":         ErrOutside,
			"absolute":   ErrOutside,
			"loop":       ErrOutside,
			"g":          fs.ErrNotExist,
		} {
			if _, err := tree.ReadFile(name); !errors.Is(err, want) {
				t.Errorf("%s: %v", name, err)
			}
		}
		if files, err := tree.ReadAll("a/"); len(files) != 1 || string(files["b/in"]) != "yes\n" {
			t.Errorf("a/ has %q, %v", files, err)
		}
		if _, err := tree.ReadAll("a-z"); !errors.Is(err, ErrOutside) {
			t.Errorf("a circle gives %v", err)
		}
		if got := tree.Directories(); !slices.Equal(got, []string{"a", "a/b", "a-z"}) {
			t.Errorf("directories: %v", got)
		}
	}
}
