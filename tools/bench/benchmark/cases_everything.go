package benchmark

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/testenv"
)

const (
	everythingDir = "everything"
	chartsRepo    = "https://git.example.com/charts.git"
	// Of so many apps, the first has a rendered chart and the second an upstream file.
	appCycle = 5
)

func everythingTopic(size Size) topic {
	size.Apps, size.Envs = max(size.Apps, 2), max(size.Envs, 2)
	fleet := &richFleet{size: size}
	return topic{
		cases: []benchCase{{
			name:  "everything",
			title: "`fleetgen eval --no-cache` with `upstream`, `finish`, rendered charts, Applications and pins",
			dir:   everythingDir, setUp: fleet.setUp, timed: []command{evalFleet()}, check: fleet.check,
		}, {
			name: "everything-unchanged", title: "`fleetgen eval` of that fleet again, nothing changed",
			dir: everythingDir, setUp: fleet.setUp, prepare: []command{evalCached()}, timed: []command{evalCached()},
			check: allOf(prints(": 0 written"), fleet.check),
		}, {
			name: "everything-lint", title: "`fleetgen lint --no-cache` of that fleet, with two policies",
			dir: everythingDir, setUp: fleet.setUp, prepare: []command{evalCached()}, timed: []command{cold("lint")},
			exit: 1, check: fleet.checkLint,
		}},
		targets: []target{
			ratio("everything", "eval"),
			ratio("everything-unchanged", "everything"),
			ratio("everything-lint", "everything"),
		},
	}
}

// richFleet is the lean fleet with every feature that costs time. All envs but the first are pinned to a commit,
// and the work tree has another log level.
type richFleet struct {
	size   Size
	sample files               // what plain Pkl renders
	charts map[string][]string // the objects that Helm renders, by namespace
}

func hasChart(l leaf) bool    { return l.appIndex%appCycle == 0 }
func hasUpstream(l leaf) bool { return l.appIndex%appCycle == 1 }
func isPinned(l leaf) bool    { return l.Env != "env0" }

func richLayout(l leaf) map[string]string {
	sources := layers("everything/root", "pkl/app", "pkl/env", "pkl/leaf")(l)
	sources["fleet/team.policy.yaml"] = "everything/policies"
	if hasChart(l) {
		sources["fleet/"+l.App+"/fleet.pkl"] = "everything/chart-app"
	}
	if hasUpstream(l) {
		sources["fleet/"+l.App+"/fleet.pkl"] = "everything/upstream-app"
		sources["fleet/"+l.App+"/install.yaml"] = "everything/install"
	}
	return sources
}

func (r *richFleet) setUp(ctx context.Context, w workspace) error {
	leaves := r.size.leaves()
	project, err := w.newProject(everythingDir, leaves, richLayout)
	if err != nil {
		return err
	}
	charts := filepath.Join(testenv.Root(), "charts")
	w = w.withKeptCache(everythingDir)
	err = w.runAll(ctx, everythingDir,
		command{"git", "init", "-q"},
		command{"fleetgen", "vendor", "--repo", chartsRepo + "=" + charts},
		evalCached(), command{"git", "add", "."}, gitCommit(),
	)
	if err != nil {
		return err
	}
	if err := project.change(stageForEachEnv(r.size)); err != nil {
		return err
	}
	if err := w.run(ctx, everythingDir, command{"fleetgen", "promote", "--init"}, nil); err != nil {
		return err
	}

	// Plain Pkl knows neither charts nor pins, so it renders the pinned leaves before the edit.
	plain := slices.DeleteFunc(slices.Clone(leaves), hasChart)
	pinned := slices.DeleteFunc(slices.Clone(plain), func(l leaf) bool { return !isPinned(l) })
	r.sample, err = w.renderWithPkl(ctx, everythingDir, sampleOf(pinned))
	if err != nil {
		return err
	}
	if err := project.change(edit{"fleet/fleet.pkl", `"` + logLevel(0) + `"`, `"` + logLevel(1) + `"`}); err != nil {
		return err
	}
	unpinned, err := w.renderWithPkl(ctx, everythingDir, sampleOf(slices.DeleteFunc(plain, isPinned)))
	if err != nil {
		return err
	}
	maps.Copy(r.sample, unpinned)
	if err := r.renderCharts(ctx, w, filepath.Join(charts, "log-gateway")); err != nil {
		return err
	}
	return w.runAll(ctx, everythingDir, command{"git", "add", "."}, gitCommit())
}

func (r *richFleet) renderCharts(ctx context.Context, w workspace, chart string) (err error) {
	r.charts = map[string][]string{}
	for _, leaf := range r.size.leaves() {
		if !hasChart(leaf) || r.charts[leaf.namespace()] != nil {
			continue
		}
		var stream strings.Builder
		template := command{
			"helm", "template", "gateway", chart, "--namespace", leaf.namespace(),
			"--set", "storage.url=https://logs.example.com/" + leaf.App,
		}
		if err := w.run(ctx, "", template, &stream); err != nil {
			return err
		}
		if r.charts[leaf.namespace()], err = objectsIn(stream.String()); err != nil {
			return err
		}
	}
	return nil
}

// check holds a sample against plain Pkl and every chart against Helm, and looks for each feature in each leaf.
func (r *richFleet) check(_ context.Context, w workspace, _ render) error {
	got, err := w.in(everythingDir).readOut()
	if err != nil {
		return err
	}
	byFolder := got.byFolder()
	for _, leaf := range r.size.leaves() {
		level, deployment := logLevel(1), leaf.file("apps-Deployment")
		if isPinned(leaf) {
			level = logLevel(0)
		}
		want := []expected{
			{deployment, "value: " + level + "\n"},
			{deployment, "value: '" + leaf.Shard + "'\n"},
			{deployment, teamLabel},
			{deployment, "name: otel\n"},
			{leaf.application(), "path: out/" + leaf.path() + "\n"},
		}
		if hasUpstream(leaf) {
			want = append(want, expected{leaf.path() + "/" + leaf.namespace() + "-worker-apps-Deployment.yaml", "--verbose"})
		}
		if err := got.contain(want...); err != nil {
			return err
		}
		if err := holdsObjects(byFolder[leaf.path()], r.charts[leaf.namespace()]); err != nil {
			return fmt.Errorf("out/%s: %w", leaf.path(), err)
		}
	}
	return got.include(r.sample)
}

// checkLint expects one policy to object to the two replicas of each app's first env, and nothing else.
func (r *richFleet) checkLint(_ context.Context, w workspace, _ render) error {
	printed, err := os.ReadFile(w.path(stdoutFile))
	if err != nil {
		return err
	}
	var got, want []string
	for line := range strings.Lines(string(printed)) {
		if strings.Contains(line, "[policy/") || strings.Contains(line, "[bad-policy]") {
			module, _, _ := strings.Cut(line, ":")
			got = append(got, module)
		}
	}
	for _, leaf := range r.size.leaves() {
		if leaf.Replicas < 3 {
			want = append(want, "fleet/"+leaf.App+"/"+leaf.Env+"/fleet.pkl")
		}
	}
	slices.Sort(got)
	if want = slices.Compact(want); !slices.Equal(got, want) {
		return fmt.Errorf("the policies object to %v, not to %v:\n%.2000s", got, want, printed)
	}
	return nil
}

// holdsObjects expects each of the objects in one of the files, where finish may have added to it.
func holdsObjects(folder files, objects []string) error {
	if len(objects) == 0 {
		return nil
	}
	candidates, err := objectsIn(slices.Collect(maps.Values(folder))...)
	if err != nil {
		return err
	}
	for _, object := range objects {
		holdsIt := func(candidate string) bool {
			var whole, part any
			err := errors.Join(json.Unmarshal([]byte(candidate), &whole), json.Unmarshal([]byte(object), &part))
			return err == nil && holds(whole, part)
		}
		if !slices.ContainsFunc(candidates, holdsIt) {
			return fmt.Errorf("no file holds %s", object)
		}
	}
	return nil
}

// holds allows further keys in a map, and further elements at the end of a list.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		fields, isMap := whole.(map[string]any)
		for key, value := range part {
			if !holds(fields[key], value) {
				return false
			}
		}
		return isMap
	case []any:
		list, isList := whole.([]any)
		return isList && len(list) >= len(part) && slices.EqualFunc(list[:len(part)], part, holds)
	}
	return whole == part
}
