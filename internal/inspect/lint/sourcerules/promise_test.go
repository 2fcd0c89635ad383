package sourcerules

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
)

// A section is a place for overrides, and some that may stand there. Values collide on purpose.
type section struct {
	label   string
	choices []string
}

func sections() []section {
	return []section{
		{"", []string{"size = 1", "size = 2", `size = if (module.cluster == "a") 1 else 2`}},
		{"deployments[module.app].spec.", []string{"replicas = 1", "replicas = 2", "replicas = module.size"}},
		{
			`resources["r"].spec.`,
			[]string{
				"n = 1",
				"n = 1.0",
				"copy = 1",
				"copy = n",
				"copy = this.n",
				"memory = 1.gib",
				"memory = 1024.mib",
				"x = 1",
				"y = 1",
				"y = module.size",
			},
		},
		{
			`configMaps["settings"].data`,
			[]string{
				`["size"] = "1"`,
				`["size"] = "2"`,
				`["x"] = "1"`,
				`["y"] = "1"`,
				`["v"] = "1"`,
				`["w"] = "1"`,
				`["LOG_LEVEL"] = "info"`,
				"when (module.cluster == \"a\") {\n[\"z\"] = \"1\"\n}",
				`["z"] = "1"`,
			},
		},
		{"deployments[module.app].spec.template.spec.containers[...].", []string{`image = "i"`, `image = "j"`}},
	}
}

// layer holds the overrides of each section. It is written one to a line, so that the test
// can remove and move them without the code under test.
type layer [5][]string

func keyOf(override string) string {
	before, _, _ := strings.Cut(override, " = ")
	return before[strings.LastIndex(before, "\n")+1:]
}

func (l *layer) set(section int, override string) {
	if at := slices.IndexFunc(l[section], func(other string) bool { return keyOf(other) == keyOf(override) }); at >= 0 {
		l[section][at] = override
	} else {
		l[section] = append(l[section], override)
	}
}

func (l *layer) text() string {
	block := func(i int) string { return "\n" + strings.Join(l[i], "\n") + "\n" }
	return block(0) + "deployments { [module.app] { spec {" + block(1) +
		`template { spec { containers { [[name == "main"]] {` + block(4) + "} } } } } } }\n" +
		`resources { ["r"] { spec {` + block(2) + "} } }\n" +
		`configMaps { ["settings"] { data {` + block(3) + "} } }\n"
}

func randomLayers(random *rand.Rand, apps int) map[string]*layer {
	layers := map[string]*layer{}
	for app := range apps {
		for _, below := range []string{"", "/e", "/e/a", "/e/b"} {
			layers[fmt.Sprintf("app%d%s", app, below)] = &layer{}
		}
		if app%4 == 0 { // any new key that moves up passes this one
			layers[fmt.Sprintf("app%d/e/b", app)].set(3, `["first"] = "1"`)
		}
		for range 10 {
			section := []int{0, 1, 2, 2, 3, 3, 3, 4}[random.IntN(8)] // mostly where the order of keys counts
			choices := sections()[section].choices
			override := choices[random.IntN(len(choices))]
			places := [][]string{{""}, {"/e"}, {"/e/a"}, {"/e/b"}, {"/e/a", "/e/b"}, {"/e/a", "/e/b"}}
			for _, below := range places[random.IntN(len(places))] {
				layers[fmt.Sprintf("app%d%s", app, below)].set(section, override)
			}
		}
	}
	return layers
}

// follow does what a finding says, and returns the modules that this changes.
func follow(p project, layers map[string]*layer, finding problem.Finding) map[string]string {
	dir := p.name(finding)
	if finding.Rule == rulenames.RedundantOverride {
		lines := strings.Split(layers[dir].text(), "\n")
		return map[string]string{dir: strings.Join(slices.Delete(lines, finding.Line-2, finding.Line-1), "\n")}
	}
	_, list, _ := strings.Cut(finding.Message, "set the same ")
	env := strings.TrimSuffix(dir, "/a")
	parent, a, b := *layers[env], *layers[env+"/a"], *layers[env+"/b"]
	moved := 0
	for i, section := range sections() {
		parent[i] = slices.Clone(parent[i])
		for _, override := range a[i] {
			if slices.Contains(strings.Split(list, ", "), section.label+keyOf(override)) {
				parent.set(i, override)
				isMoved := func(other string) bool { return other == override }
				a[i], b[i] = slices.DeleteFunc(slices.Clone(a[i]), isMoved), slices.DeleteFunc(slices.Clone(b[i]), isMoved)
				moved++
			}
		}
	}
	if moved != strings.Count(list, ", ")+1 {
		p.Fatalf("found %d of %s", moved, list)
	}
	return map[string]string{env: parent.text(), env + "/a": a.text(), env + "/b": b.text()}
}

func TestFollowingAnyOneFindingKeepsTheOutput(t *testing.T) {
	p := withRoot(t, nil)
	layers := randomLayers(rand.New(rand.NewPCG(1, 1)), 25)
	for dir, layer := range layers {
		p.layer(dir, layer.text())
	}
	original := p.render()
	original.Off = map[problem.Rule]bool{rulenames.EmptyBlock: true} // each layer has every section
	byApp, counts := map[string][]problem.Finding{}, map[problem.Rule]int{}
	for _, finding := range p.check(original) {
		if finding.Rule != rulenames.RedundantOverride && finding.Rule != rulenames.BelongsInParent {
			t.Fatalf("unwanted: %+v", finding)
		}
		counts[finding.Rule]++
		app, _, _ := strings.Cut(finding.Leaves[0], "/")
		byApp[app] = append(byApp[app], finding)
	}
	t.Log(counts)
	if counts[rulenames.RedundantOverride] < 50 || counts[rulenames.BelongsInParent] < 5 {
		t.Fatal("too few findings to prove anything")
	}
	want := original.Baseline
	// Apps do not affect each other, so each round follows one finding of every app.
	for len(byApp) > 0 {
		apps, changed := slices.Collect(maps.Keys(byApp)), map[string]string{}
		for _, app := range apps {
			maps.Copy(changed, follow(p, layers, byApp[app][0]))
			byApp[app] = byApp[app][1:]
			if len(byApp[app]) == 0 {
				delete(byApp, app)
			}
		}
		for dir, text := range changed {
			p.layer(dir, text)
		}
		for module, files := range p.render(apps...).Baseline {
			if !maps.EqualFunc(files, want[module], bytes.Equal) {
				t.Errorf("%s changed", module)
			}
		}
		for dir := range changed {
			p.layer(dir, layers[dir].text())
		}
	}
}
