package benchmark

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/testenv"
)

// tools are what all workspaces share.
type tools struct {
	root     string // holds the workspaces
	fleetgen string // built from this checkout
	pkl      string
}

// workspace is a project with the lean fleet of one size. Other fleets are projects below it.
type workspace struct {
	tools
	dir   string
	store string // for what must not lie in a project
	cache string
}

func buildTools(ctx context.Context, dir string) (tools, error) {
	pkl, err := testenv.Lookup("pkl")
	if err != nil {
		return tools{}, err
	}
	t := tools{root: dir, fleetgen: filepath.Join(dir, "fleetgen"), pkl: pkl}
	build := exec.CommandContext(ctx, "go", "build", "-o", t.fleetgen, "./cmd/fleetgen")
	build.Dir = testenv.Root()
	if output, err := build.CombinedOutput(); err != nil {
		return tools{}, fmt.Errorf("building fleetgen: %w\n%s", err, output)
	}
	return t, nil
}

func (t tools) newWorkspace(ctx context.Context, name string, leaves []leaf, sources layout) (workspace, error) {
	w := workspace{tools: t, dir: filepath.Join(t.root, name), store: filepath.Join(t.root, name+"-store")}
	w.cache = filepath.Join(w.store, "cache")
	if err := errors.Join(os.Mkdir(w.dir, 0o755), os.Mkdir(w.store, 0o755)); err != nil {
		return workspace{}, err
	}
	if err := w.run(ctx, "", command{"fleetgen", "init", "."}, nil); err != nil {
		return workspace{}, err
	}
	if err := os.RemoveAll(w.path("fleet")); err != nil {
		return workspace{}, err
	}
	if err := w.writeSources(leaves, sources); err != nil {
		return workspace{}, err
	}
	return w, w.runAll(ctx, "", command{"git", "init", "-q"}, command{"git", "add", "fleet", "templates"}, gitCommit())
}

// newProject writes the templates and a fleet into a directory of the workspace.
func (w workspace) newProject(dir string, leaves []leaf, sources layout) (workspace, error) {
	project := w.in(dir)
	if err := os.CopyFS(project.path("templates"), os.DirFS(w.path("templates"))); err != nil {
		return workspace{}, err
	}
	return project, project.writeSources(leaves, sources)
}

func (w workspace) write(contents files) error {
	for name, content := range contents {
		if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(w.path(name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// gitCommit commits what is staged, and the edits to tracked files.
func gitCommit() command {
	return command{
		"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false",
		"-c", "gc.auto=0", "commit", "-qam", "fleet",
	}
}

func (w workspace) runAll(ctx context.Context, dir string, steps ...command) error {
	for _, step := range steps {
		if err := w.run(ctx, dir, step, nil); err != nil {
			return err
		}
	}
	return nil
}

func (w workspace) path(relative string) string { return filepath.Join(w.dir, relative) }

// in is for reading and writing below a directory of the workspace.
func (w workspace) in(dir string) workspace { return workspace{dir: w.path(dir)} }

// kept is where a project's prepared out/ or cache lies between runs.
func (w workspace) kept(dir, name string) string { return filepath.Join(w.store, "kept-"+dir+"-"+name) }

func (w workspace) withKeptCache(dir string) workspace {
	w.cache = w.kept(dir, "cache")
	return w
}

func (w workspace) keepOut(dir string) error {
	return moveIfExists(w.in(dir).path("out"), w.kept(dir, "out"))
}

// discard only moves a directory aside. Deleting thousands of files would slow the next run's writes.
func (w workspace) discard(path string) error {
	attic, err := os.MkdirTemp(w.store, "old")
	if err != nil {
		return err
	}
	return moveIfExists(path, filepath.Join(attic, filepath.Base(path)))
}

func moveIfExists(from, to string) error {
	if err := os.Rename(from, to); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (w workspace) run(ctx context.Context, dir string, c command, stdout io.Writer) error {
	program := w.fleetgen
	if c[0] != "fleetgen" {
		var err error
		program, err = testenv.Lookup(c[0])
		if err != nil {
			return err
		}
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, c[1:]...)
	cmd.Dir = w.path(dir)
	cmd.Env = append(cmd.Environ(), "PKL_EXEC="+w.pkl, cache.DirVariable+"="+w.cache)
	// fleetgen looks for Helm on PATH.
	cmd.Env = append(cmd.Env, "PATH="+filepath.Join(testenv.Root(), ".tools", "bin")+":"+os.Getenv("PATH"))
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%.80s: %w\n%.2000s", strings.Join(c, " "), err, stderr.String())
	}
	return nil
}
