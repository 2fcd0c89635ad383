package argocd

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is a git work tree whose remote, origin, Argo CD can read. Its branch is main.
type Repo struct {
	// Dir is the work tree.
	Dir string
	// URL is the remote's, for an Application's repoURL.
	URL string

	rig *Rig
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// NewRepo creates an empty repository, under a name that no other test uses.
func (r *Rig) NewRepo(t testing.TB, name string) *Repo {
	t.Helper()
	repo := &Repo{Dir: r.path("clones", name), URL: r.gitServer.URL + "/" + name + ".git", rig: r}
	check(t, os.MkdirAll(filepath.Dir(repo.Dir), 0o755))
	check(t, os.Mkdir(repo.Dir, 0o755))
	repo.Shell(t, `git init -q -b main; git init -q -b main --bare "$2"
		git remote add origin "$1"; git remote set-url --push origin "$2"`, repo.URL, r.path("remotes", name+".git"))
	return repo
}

// Write writes a file in the work tree.
func (r *Repo) Write(t testing.TB, name, text string) {
	t.Helper()
	path := filepath.Join(r.Dir, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}

// Push commits the whole work tree and pushes it. Argo CD sees the commit at the next [Repo.Settle] or [Rig.Refresh].
func (r *Repo) Push(t testing.TB) {
	t.Helper()
	r.Shell(t, "git add --all; git commit -q --allow-empty -m Change; git push -q origin main")
}

// Shell runs bash commands in the work tree, which must all succeed, and returns their standard output.
// They have fleetgen, git, helm and kubectl, and the rig's kubeconfig. The arguments are $1, $2 and so on.
func (r *Repo) Shell(t testing.TB, script string, args ...string) string {
	t.Helper()
	result := r.run(t, "bash", append([]string{"-e", "-o", "pipefail", "-c", script, "bash"}, args...))
	if result.Code != 0 {
		t.Fatalf("%s\nexit code %d\n%s%s", script, result.Code, result.Stdout, result.Stderr)
	}
	return result.Stdout
}

// Fleetgen runs fleetgen in the work tree. The caller judges the exit code.
func (r *Repo) Fleetgen(t testing.TB, args ...string) Result {
	t.Helper()
	return r.run(t, "fleetgen", args)
}

func (r *Repo) run(t testing.TB, program string, args []string) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = r.Dir, r.rig.env
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		check(t, err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: command.ProcessState.ExitCode()}
}
