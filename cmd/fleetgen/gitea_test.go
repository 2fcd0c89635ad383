package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/gitea"
	"fleetgen/internal/testenv/script"
)

// TestGitea runs publish, comment and the pipelines' shell steps against one real Gitea, at $GITEA.
func TestGitea(t *testing.T) {
	params := pipelineParams(t, filepath.Join(testenv.Root(), "testdata", "ci", "gitea"))
	goCache, err := exec.Command(testenv.Program(t, "go"), "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	server := gitea.ForTest(t)
	host := strings.TrimPrefix(server.URL, "http://")
	common := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("GITEA", server.URL)
		env.Setenv("SIGNING_KEY", server.SigningKey)
		env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
		env.Setenv("GOPROXY", "off")
		env.Setenv("GIT_TERMINAL_PROMPT", "0")
		env.Setenv("AS_OWNER", "http://owner:"+server.Tokens[gitea.Owner]+"@"+host)
		for name, token := range server.Tokens {
			env.Setenv(strings.ToUpper(name)+"_TOKEN", token)
		}
		return common(env)
	}
	call := func(ts *testscript.TestScript, method, path, body string) []byte {
		answer, err := server.Call(t.Context(), method, path, body)
		ts.Check(err)
		return answer
	}
	// api METHOD PATH [BODY] prints the answer to the owner's request.
	params.Cmds["api"] = func(ts *testscript.TestScript, _ bool, args []string) {
		_, err := ts.Stdout().Write(call(ts, args[0], args[1], strings.Join(args[2:], "")))
		ts.Check(err)
	}
	// repository NAME makes a private repository of the owner's that the bot may write to, and a clone in the
	// current directory, whose origin logs in as the owner.
	params.Cmds["repository"] = func(ts *testscript.TestScript, _ bool, args []string) {
		// It starts with a commit, since Gitea learns only some time after the first push that it is no longer empty.
		call(ts, "POST", "v1/user/repos", fmt.Sprintf(`{"name": %q, "private": true, "auto_init": true}`, args[0]))
		call(ts, "PUT", "v1/repos/owner/"+args[0]+"/collaborators/bot", `{"permission": "write"}`)
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
		ts.Check(ts.Exec("git", "remote", "add", "origin", ts.Getenv("AS_OWNER")+"/owner/"+args[0]+".git"))
		ts.Check(ts.Exec("git", "pull", "-q", "origin", "main"))
	}
	script.Run(t, params)
}
