package benchmark

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/browser"
)

func needContenders(t *testing.T) {
	t.Helper()
	for _, name := range []string{"pkl", "cue", "kustomize"} {
		testenv.Program(t, name)
	}
}

func TestEveryCaseRunsAndAgrees(t *testing.T) {
	needContenders(t)
	programs := []string{"etcd", "kube-apiserver", "helm", "openssl", "age", "age-keygen", "kubeseal", browser.Program}
	for _, name := range programs {
		testenv.Program(t, name)
	}
	progress := func(line string) { t.Log(line) }
	report, err := Run(t.Context(), Options{Dir: t.TempDir(), Size: Size{2, 2, 1}, Rounds: 1, Progress: progress})
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases(report.size) {
		want := 1
		if c.watch != nil {
			want = c.watch.timed
		}
		if got := report.results[i]; got.name != c.name || len(got.times) != want {
			t.Errorf("%s: got %+v, want %d times", c.name, got, want)
		}
	}
}

func TestEachRoundStartsFromThePreparedState(t *testing.T) {
	w := workspace{dir: t.TempDir(), store: t.TempDir()}
	w.cache = filepath.Join(w.store, "cache")
	if err := w.write(files{"source": "old"}); err != nil {
		t.Fatal(err)
	}
	shell := func(script string) []command { return []command{{"sh", "-ec", `cache=$FLEETGEN_CACHE_DIR; ` + script}} }
	chosen := []benchCase{{
		name:    "warm",
		prepare: shell(`mkdir -p out "$cache"; touch "$cache/$(cat source)"`),
		edit:    edit{"source", "old", "new"},
		timed:   shell(`test -d out; echo "[$(ls "$cache")]"; touch "$cache/$(cat source)"`),
		check:   prints("[old]"),
	}, {
		name: "cold", timed: shell(`mkdir out "$cache"; echo made`), check: prints("made"),
	}, {
		name: "slow", once: true, timed: shell(`echo ran`), check: prints("ran"),
	}}
	results, err := w.measureAll(t.Context(), chosen, render{}, Options{Rounds: 3, Progress: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []int{3, 3, 1} {
		if len(results[i].times) != want {
			t.Errorf("got %+v, want %d times", results[i], want)
		}
	}
}

func TestAFailingCaseLeavesTheOthersFigures(t *testing.T) {
	w := workspace{dir: t.TempDir(), store: t.TempDir()}
	w.cache = filepath.Join(w.store, "cache")
	echo := []command{{"echo", "right"}}
	noFleet := func(context.Context, workspace) error { return errors.New("no fleet") }
	chosen := []benchCase{
		{name: "wrong", timed: echo, check: prints("left")},
		{name: "unset", dir: "own", setUp: noFleet, timed: echo, check: prints("right")},
		{name: "beside", dir: "own", setUp: noFleet, timed: echo, check: prints("right")},
		{name: "later", timed: []command{{"mkdir", "only-once"}}, check: allOf()},
		{name: "sound", timed: echo, check: prints("right")},
	}
	results, err := w.measureAll(t.Context(), chosen, render{}, Options{Rounds: 2, Progress: func(string) {}})
	if len(results) != 1 || results[0].name != "sound" || len(results[0].times) != 2 {
		t.Errorf("got %+v, want two times of the sound case alone", results)
	}
	for _, want := range []string{`wrong: printed no "left"`, "unset: no fleet", "beside: no fleet", "later: mkdir"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if text := (Report{results: results, incomplete: true}).Markdown(); strings.Contains(text, "agree") {
		t.Errorf("an incomplete report says:\n%s", text)
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"at least 1":      {Size: Size{1, 0, 1}, Rounds: 1},
		"there are eval,": {Size: Size{1, 1, 1}, Rounds: 1, Cases: []string{"evil"}},
	} {
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The reference scripts define the fleet that the targets were set on.
func TestFleetsMatchTheReferenceScripts(t *testing.T) {
	needContenders(t)
	scripts := testenv.Shared(t, "bench")
	python, err := exec.LookPath("python3")
	if err != nil {
		testenv.Missing(t, "python3, which runs the reference scripts, is not installed")
	}
	leaves := Size{2, 2, 2}.leaves()
	ours, theirs := workspace{dir: t.TempDir()}, workspace{dir: t.TempDir()}
	if err := ours.writeSources(leaves, leanWithPeers); err != nil {
		t.Fatal(err)
	}
	for _, arguments := range [][]string{
		{filepath.Join(scripts, "make-fleet"), theirs.path("fleet"), "../templates/AppEnvCluster.pkl", "2", "2", "2"},
		{filepath.Join(scripts, "make-peer-fleets"), theirs.dir, "2", "2", "2"},
	} {
		if output, err := exec.CommandContext(t.Context(), python, arguments...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	for _, w := range []workspace{ours, theirs} {
		if err := os.CopyFS(w.path("templates"), os.DirFS(filepath.Join(testenv.Root(), "templates"))); err != nil {
			t.Fatal(err)
		}
	}

	streams := slices.DeleteFunc(
		cases(Size{2, 2, 2}),
		func(c benchCase) bool { return c.name != "pkl-stream" && c.name != "cue" },
	)
	for _, c := range streams {
		var got, want strings.Builder
		if err := ours.run(t.Context(), c.dir, c.timed[0], &got); err != nil {
			t.Fatal(err)
		}
		if err := theirs.run(t.Context(), c.dir, c.timed[0], &want); err != nil {
			t.Fatal(err)
		}
		objects, err := objectsIn(want.String())
		if err != nil || len(objects) != len(leaves)*objectsPerLeaf {
			t.Fatalf("%s: the scripts' fleet gave %d objects, %v", c.name, len(objects), err)
		}
		if err := sameObjects(render{objects: objects}, got.String()); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestGroupsCoverEveryCase(t *testing.T) {
	chosen, err := choose(GroupNames())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range CaseNames() {
		if !slices.Contains(chosen, name) {
			t.Errorf("%s is in no group", name)
		}
	}
	if got, _ := choose([]string{"get-x10"}); !slices.Contains(got, "get") {
		t.Errorf("get-x10 has nothing to be compared with in %v", got)
	}
}
