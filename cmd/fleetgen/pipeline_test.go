package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"gopkg.in/yaml.v3"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/script"
)

// TestPipelines runs the shell steps of the pipelines that init writes, against a mock of the services.
func TestPipelines(t *testing.T) {
	script.Run(t, pipelineParams(t, filepath.Join(testenv.Root(), "testdata", "ci", "steps")))
}

// pipelineParams gives the scripts in dir the command `steps`, and the mock at $SERVER.
func pipelineParams(t *testing.T, dir string) testscript.Params {
	common, commands, release := setUp(t), scriptCommands(), releaseArchive(t)
	commands["steps"] = extractSteps
	return testscript.Params{
		Dir:  dir,
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(mockService(release, filepath.Join(env.WorkDir, "comments")))
			env.Defer(server.Close)
			env.Setenv("SERVER", server.URL)
			env.Setenv("SERVER_HOST", server.Listener.Addr().String())
			env.Setenv("RELEASE_SHA256", fmt.Sprintf("%x", sha256.Sum256(release)))
			return common(env)
		},
	}
}

// extractSteps FILE writes $WORK/JOB-STEP.sh for GitHub and $WORK/JOB.sh for GitLab, and sets the
// file's variables, except those for Pkl.
func extractSteps(ts *testscript.TestScript, _ bool, args []string) {
	var pipeline struct {
		Name, Permissions, On, Workflow yaml.Node
		Env                             map[string]string
		Jobs                            map[string]struct{ Steps []struct{ Name, Run string } }
		GitLab                          map[string]struct {
			Extends   string
			Variables map[string]string
			Before    []string `yaml:"before_script"`
			Script    []string
		} `yaml:",inline"`
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &pipeline))
	save := func(name string, variables map[string]string, lines ...string) {
		script := strings.Join(lines, "\n")
		if strings.Contains(script, "${{") {
			ts.Fatalf("%s has an expression in a shell line", name)
		}
		writeFile(ts, filepath.Join(ts.Getenv("WORK"), name+".sh"), script)
		for _, variable := range []string{"FLEET", "FLEETGEN_URL", "FLEETGEN_SHA256", "FLEETGEN_GIT_URL", "FLEETGEN_COMMIT"} {
			ts.Setenv(variable, variables[variable])
		}
	}
	for name, job := range pipeline.Jobs {
		for _, step := range job.Steps {
			verb, _, _ := strings.Cut(step.Name, " ")
			save(name+"-"+verb, pipeline.Env, step.Run)
		}
	}
	for name, job := range pipeline.GitLab {
		if base, extends := pipeline.GitLab[job.Extends]; extends {
			save(name, base.Variables, append(base.Before, job.Script...)...)
		}
	}
}

// releaseArchive holds a fleetgen that hands over to the one under test.
func releaseArchive(t *testing.T) []byte {
	program, err := exec.LookPath("fleetgen")
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' \"$@\"\n", program)
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	err = errors.Join(err, files.WriteHeader(&tar.Header{Name: "fleetgen", Mode: 0o755, Size: int64(len(script))}))
	_, writeErr := files.Write([]byte(script))
	if err := errors.Join(err, writeErr, files.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// mockService serves a pull request whose first page of comments is a stranger's copies of the marker.
// It writes the comments that it was sent to the file log.
func mockService(release []byte, log string) http.Handler {
	const strangers = 100
	var ours []string
	note := func(id int, body, login, username string) map[string]any {
		return map[string]any{
			"id":     id,
			"body":   body,
			"user":   map[string]string{"login": login},
			"author": map[string]string{"username": username},
		}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /release", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(release) })
	handle := func(answer func(*http.Request) any, patterns ...string) {
		for _, pattern := range patterns {
			mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Authorization") != "Bearer secret" {
					http.Error(w, "forbidden", http.StatusForbidden)
				} else if !slices.Contains([]string{"", "3", "acme/deploy"}, r.PathValue("project")) {
					http.NotFound(w, r)
				} else if result := answer(r); result == nil {
					http.Error(w, "bad request", http.StatusBadRequest)
				} else {
					_ = json.NewEncoder(w).Encode(result)
				}
			})
		}
	}
	const github, gitlab = "/repos/acme/deploy/issues", "/projects/{project}/merge_requests/7/notes"
	handle(func(*http.Request) any { return map[string]string{"login": "bot", "username": "bot"} }, "GET /user")
	handle(func(r *http.Request) any {
		notes := []map[string]any{}
		for i := 0; r.FormValue("page") == "1" && len(ours) > 0 && i < strangers; i++ {
			notes = append(notes, note(i+1, ours[0], "stranger", "stranger"))
		}
		for i := 0; r.FormValue("page") == "2" && i < len(ours); i++ {
			notes = append(notes, note(strangers+1+i, ours[i], "bot", "bot"))
		}
		return notes
	}, "GET "+github+"/7/comments", "GET "+gitlab)
	handle(func(r *http.Request) any {
		var sent struct{ Body string }
		id, _ := strconv.Atoi(r.PathValue("id"))
		switch {
		case json.NewDecoder(r.Body).Decode(&sent) != nil:
			return nil
		case r.Method == http.MethodPost:
			ours = append(ours, sent.Body)
		case id <= strangers:
			return nil
		default:
			ours[id-strangers-1] = sent.Body
		}
		if os.WriteFile(log, []byte(strings.Join(ours, "\n")), 0o644) != nil {
			return nil
		}
		return sent
	}, "POST "+github+"/7/comments", "POST "+gitlab, "PATCH "+github+"/comments/{id}", "PUT "+gitlab+"/{id}")
	return mux
}
