package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

const setRoot = `open module fleet

extends "../templates/AppEnvCluster.pkl"

hidden version: String = "v0"

configMaps { ["c"] { data { ["tag"] = "t-\(module.version)"; ["own"] = "v0" } } }

pods { ["p"] { spec { containers { new { name = "main"; image = "example.com/web:v0" } } } } }
`

// TestSetFollowsItsModel makes random changes to random fleets. In the model, only the selected leaves change.
func TestSetFollowsItsModel(t *testing.T) {
	pkl := testenv.Program(t, "pkl")
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 1))
			dir, cache := t.TempDir(), t.TempDir()
			// run returns the output of a program that ends with at most an exit code.
			run := func(code int, program string, arguments ...string) string {
				t.Helper()
				command := exec.Command(program, arguments...)
				command.Dir = dir
				command.Env = append(os.Environ(), "PKL_EXEC="+pkl, "HOME="+cache, "XDG_CACHE_HOME="+cache)
				output, err := command.CombinedOutput()
				if got := command.ProcessState.ExitCode(); got < 0 || got > code {
					t.Fatalf("%v: %v\n%s", arguments, err, output)
				}
				return string(output)
			}
			layers, model := writeSetFleet(t, dir, random)
			run(11, pkl, "format", "--write", "fleet") // 11 says that it has changed files
			linted := run(1, "fleetgen", "lint")
			set := func(key, layer, value string) {
				t.Helper()
				request := []string{"set", "ConfigMap/c", "data." + key, value, "fleet/" + layer}
				if key == "image" {
					request = []string{"set", "image", "example.com/web:" + value, "fleet/" + layer}
				}
				t.Log(run(0, "fleetgen", request...))
				run(0, "fleetgen", "eval")
				for leaf, fields := range model {
					if strings.HasPrefix(leaf, layer) {
						fields[key] = value
					}
					text := readFile(t, filepath.Join(dir, "out", leaf, "c-ConfigMap.yaml"))
					text += readFile(t, filepath.Join(dir, "out", leaf, "p-Pod.yaml"))
					if !strings.Contains(text, "tag: "+fields["tag"]+"\n  own: "+fields["own"]+"\n") ||
						!strings.HasSuffix(text, "image: example.com/web:"+fields["image"]+"\n") {
						t.Fatalf("%s should have %v:\n%s", leaf, fields, text)
					}
				}
			}
			for range 8 {
				key := []string{"own", "tag", "image"}[random.IntN(3)]
				value := []string{"v0", "v1", strings.Repeat("long", 18)}[random.IntN(3)]
				if key == "tag" {
					value = "t-" + value
				}
				set(key, layers[random.IntN(len(layers))], value)
			}
			old := model["a/dev/c1"]["tag"]
			set("tag", "a/dev/c1", "t-other")
			set("tag", "a/dev/c1", old)

			run(0, pkl, "format", "--diff-name-only", "fleet")
			lintedAgain := run(1, "fleetgen", "lint")
			for _, rule := range []string{"redundant-override", "belongs-in-parent", "empty-block", "unread-variable"} {
				if strings.Count(lintedAgain, rule) > strings.Count(linted, rule) {
					t.Errorf("lint has a new %s:\n%s", rule, lintedAgain)
				}
			}
			for leaf := range model {
				if !strings.Contains(readFile(t, filepath.Join(dir, "fleet", leaf, "fleet.pkl")), "// about "+leaf) {
					t.Errorf("%s has lost its comment", leaf)
				}
			}
		})
	}
}

// writeSetFleet returns the fleet's directories, and the fields of each leaf.
func writeSetFleet(t *testing.T, dir string, random *rand.Rand) (layers []string, model map[string]map[string]string) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	write := func(layer, text string) {
		must(os.MkdirAll(filepath.Join(dir, "fleet", layer), 0o755))
		must(os.WriteFile(filepath.Join(dir, "fleet", layer, "fleet.pkl"), []byte(text), 0o644))
	}
	must(os.CopyFS(filepath.Join(dir, "templates"), templates.FS()))
	write("", setRoot)
	model = map[string]map[string]string{}
	var grow func(layer, tag, own string, levels [][]string)
	grow = func(layer, tag, own string, levels [][]string) {
		layers = append(layers, layer)
		body := ""
		if layer != "" && random.IntN(3) == 0 {
			tag = fmt.Sprint("u", len(layers))
			body += fmt.Sprintf("\nversion = %q\n", tag)
		}
		if layer != "" && random.IntN(3) == 0 {
			own = fmt.Sprint("u", len(layers))
			body += fmt.Sprintf("\nconfigMaps { [\"c\"] { data { [\"own\"] = %q } } }\n", own)
		}
		if body != "" || len(levels) == 0 {
			write(layer, "// about "+layer+"\namends \"...\"\n"+body)
		}
		if len(levels) == 0 {
			model[layer] = map[string]string{"tag": "t-" + tag, "own": own, "image": "v0"}
			return
		}
		for _, name := range levels[0] {
			grow(filepath.Join(layer, name), tag, own, levels[1:])
		}
	}
	grow("", "v0", "v0", [][]string{{"a", "b"}, {"dev", "prod"}, {"c1", "c2"}})
	return layers, model
}
