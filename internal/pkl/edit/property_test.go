package edit

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

// object is what a module should evaluate to. A key that starts with "k" is an entry's; any other is a property's.
type object map[string]any

var (
	randomNames = []string{"a", "b", "c", "if", "x-y", "k", `k"`, `k\(a)`, "k\n"}
	fragments   = []string{
		"a", " ", "\n", "\n", "\r", "\t", `"`, `"""`, "#", `\`, `\(a)`, `\#(a)`, "}", ";", "//", "é", "\u7fff", "\x00", "😀",
	}
)

// generator makes modules in untidy layouts, and edits to them.
type generator struct {
	*rand.Rand
	comments int
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) name(depth int) string {
	if depth == 0 {
		return g.pick(randomNames[:5]...)
	}
	return g.pick(randomNames...)
}

func stepFor(name string) Step {
	if name[0] == 'k' {
		return Entry(String(name))
	}
	return Property(name)
}

func (g *generator) scalar() (Value, any) {
	if g.IntN(3) == 0 {
		number := g.IntN(20) - 10
		return Number(json.Number(strconv.Itoa(number))), float64(number)
	}
	text := ""
	for range g.IntN(8) {
		text += g.pick(fragments...)
	}
	return String(text), text
}

// gap may hold a comment, which names the object that it lies in.
func (g *generator) gap(owner string, options ...string) string {
	g.comments++
	return strings.ReplaceAll(g.pick(options...), "@", fmt.Sprintf("<%s/#%d>", owner, g.comments))
}

func (g *generator) members(owner string, depth int) (string, object) {
	model := object{}
	text := g.gap(owner, "", " ", "\n", "\n\t", " // @\n  ")
	for range g.IntN(4) {
		name := g.name(depth)
		if model[name] != nil {
			continue
		}
		if depth == 0 {
			text += g.pick("", "", "/// Doc.\n", "@Unlisted ")
		}
		text += stepFor(name).String()
		if depth < 3 && g.IntN(2) == 0 {
			inner, fields := g.members(fmt.Sprintf("%s/%x", owner, name), depth+1)
			text += " {" + inner + "}"
			model[name] = fields
		} else {
			value, want := g.scalar()
			text += g.pick(" = ", "=", " =\n  ") + value.indented("  ")
			model[name] = want
		}
		text += g.gap(owner, "; ", ";", "\n", "\n  ", "\n\n  ", ";\n", " // @\n", " /* @ */; ", "\n  // @\n")
	}
	return text, model
}

// edit makes one random change to both source and model, and checks that no comment outside the member is lost.
func (g *generator) edit(t *testing.T, source string, model object) string {
	t.Helper()
	var path Path
	owner := ""
	for {
		name := g.name(len(path))
		if len(model) > 0 && g.IntN(2) == 0 {
			name = g.pick(slices.Sorted(maps.Keys(model))...)
		}
		path = append(path, stepFor(name))
		owner += fmt.Sprintf("/%x", name)
		inner, isObject := model[name].(object)
		var edited string
		var err error
		switch {
		case model[name] != nil && g.IntN(3) == 0:
			delete(model, name)
			edited, err = Remove(source, path)
		case isObject:
			model = inner
			continue
		case model[name] == nil && g.IntN(3) == 0:
			model[name] = object{}
			model = model[name].(object)
			continue
		default:
			var value Value
			value, model[name] = g.scalar()
			edited, err = Set(source, path, value)
		}
		if err != nil {
			t.Fatalf("%s in %q: %v", path, source, err)
		}
		if strings.Count(edited, "</") != strings.Count(source, "</")-strings.Count(source, "<"+owner+"/") {
			t.Fatalf("at %s, %q became %q", path, source, edited)
		}
		return edited
	}
}

func TestRandomEditsEvaluateAsIntended(t *testing.T) {
	pkl := testenv.Program(t, "pkl")
	dir := t.TempDir()
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	sources := map[string]string{}
	models := map[string]object{}
	for i := range 400 {
		source, model := g.members("", 0)
		if i%4 == 0 {
			source = "\r\n" + strings.ReplaceAll(source, "\n", "\r\n")
		}
		for range 1 + g.IntN(6) {
			source = g.edit(t, source, model)
		}
		name := fmt.Sprintf("case%d.pkl", i)
		sources[name] = source
		models[name] = model
	}
	sources["all.pkl"] = `output { value = import*("case*.pkl"); renderer = new JsonRenderer {} }`
	for name, source := range sources {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), pkl, "eval", filepath.Join(dir, "all.pkl")).CombinedOutput()
	var got, want map[string]any
	if err != nil || json.Unmarshal(out, &got) != nil {
		t.Fatalf("%v: %.2000s", err, out)
	}
	wanted, err := json.Marshal(models)
	if err != nil || json.Unmarshal(wanted, &want) != nil {
		t.Fatal("the models are not JSON: ", err)
	}
	for name := range want {
		if !reflect.DeepEqual(got[name], want[name]) {
			t.Fatalf("%q\ngives %q\n want %q", sources[name], got[name], want[name])
		}
	}
}
