package factor

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

var estates = flag.Uint64("estates", 30, "how many random estates to try")

func pklLookalikes() []string {
	return []string{
		`\(x)`,
		`\#(x)`,
		`"`,
		`""`,
		`"""`,
		`a"""#`,
		`#"a"#`,
		`a\`,
		"a\n\"\"\"\nb",
		"a \n  \n\tb\\\n",
		"\x00\x1b\u2028\ufffd😀",
		"a\r\nb\r\n",
		"default",
		"if",
		"module",
		"name",
		"_",
		"`",
		"$x",
		"// c",
		"/* c",
		"length",
		"output",
		"Listing",
		strings.Repeat("long 😀", 14),
	}
}

// dice draws an estate. Values are drawn with the app's dice, and now and then with the env's or the leaf's.
type dice struct {
	app, env, leaf *rand.Rand
	id             tree.ID
}

// roll always throws all three, so that instances stay in step.
func (d dice) roll(sides int) int {
	rolls, whose := []int{d.app.IntN(sides), d.env.IntN(sides), d.leaf.IntN(sides)}, d.app.IntN(12)
	if strays := d.leaf.IntN(4) == 0; whose == 0 || whose == 1 && strays {
		return rolls[2]
	}
	if whose < 4 {
		return rolls[1]
	}
	return rolls[0]
}

// fork gives a part dice of its own, so that its size does not put the rest out of step.
func (d dice) fork() dice {
	child := func(r *rand.Rand) *rand.Rand { return rand.New(rand.NewPCG(r.Uint64(), 0)) }
	return dice{child(d.app), child(d.env), child(d.leaf), d.id}
}

func pick[T any](d dice, choices ...T) T { return choices[d.roll(len(choices))] }

func (d dice) word() string {
	return pick(d, "a", "b", "c", "prod", "x-"+d.id.Env, d.id.Cluster, d.id.App, d.id.Env+"."+d.id.Cluster, d.id.Env+"ish")
}

func (d dice) text() string { return pick(d, d.word(), d.word(), pick(d, pklLookalikes()...)) }

func (d dice) number() json.Number {
	return pick[json.Number](
		d,
		"0",
		"1",
		"2",
		"-3",
		"0.5",
		"-1e-7",
		"1e+30",
		"4294967296",
		"-9223372036854775808",
		"123456789012345678901234567890",
	)
}

func (d dice) fields(key func(dice) string, value func(dice) manifest.Value) fields {
	d, drawn := d.fork(), fields{}
	for range 4 {
		if k, v := key(d), value(d.fork()); d.roll(4) > 0 {
			drawn[k] = v
		}
	}
	return drawn
}

func (d dice) list(item func(dice) manifest.Value) list {
	d, drawn := d.fork(), list{}
	for range 3 {
		if v := item(d.fork()); d.roll(4) > 0 {
			drawn = append(drawn, v)
		}
	}
	return drawn
}

// some leaves out a few fields, but none that is required.
func (d dice) some(all fields) fields {
	for _, key := range manifest.Keys(all) {
		if d.roll(4) == 0 && key != "name" && key != "image" {
			delete(all, key)
		}
	}
	return all
}

func (d dice) data(depth int) manifest.Value {
	inner := func(d dice) manifest.Value { return d.data(depth - 1) }
	switch kind := d.roll(7); {
	case depth > 0 && kind < 2:
		return d.fields(dice.text, inner)
	case depth > 0 && kind < 3:
		return d.list(inner)
	case depth > 0 && kind < 5:
		return d.list(func(d dice) manifest.Value { return fields{"name": d.text(), "items": inner(d)} })
	}
	return pick[manifest.Value](d, d.text(), d.text(), d.number(), true, nil, fields{}, list{})
}

func (d dice) objects() (objects []manifest.Object) {
	text := func(d dice) manifest.Value { return d.text() }
	container := func(d dice) manifest.Value {
		return d.some(fields{
			"name":  d.word(),
			"image": d.text(),
			"args":  d.list(text),
			"env":   d.list(func(d dice) manifest.Value { return d.some(fields{"name": d.word(), "value": d.text()}) }),
			"ports": d.list(func(d dice) manifest.Value {
				return fields{"containerPort": pick[json.Number](d, "1", "2", "3", "4"), "hostIP": d.word()}
			}),
			"resources": d.some(
				fields{"limits": d.some(fields{"cpu": pick[manifest.Value](d, "1", "100m", json.Number("0.5"))})},
			),
		})
	}
	for range 5 {
		d := d.fork()
		object := pick(
			d,
			objectOf("v1", "ConfigMap", "", d.some(fields{"data": d.fields(dice.text, text)})),
			objectOf("v1", "Pod", "", fields{"spec": fields{
				"containers": d.list(container), "priority": pick(d, "1", "2", "3", "4", "5", d.number()),
				"tolerations": d.list(func(d dice) manifest.Value { return d.some(fields{"key": d.word(), "value": d.text()}) }),
			}}),
			objectOf(
				"example.com/v1",
				pick(d, "Widget", "Gadget"),
				"",
				d.some(fields{"spec": d.fork().data(3), "default": d.fork().data(1)}),
			),
		).Fields
		object["metadata"] = d.some(
			fields{"name": d.word(), "namespace": "ns-" + d.word(), "labels": d.fields(dice.word, text)},
		)
		made, _ := manifest.ObjectOf(object)
		if d.roll(6) > 0 && !slices.ContainsFunc(objects, func(it manifest.Object) bool { return it.ID == made.ID }) {
			objects = append(objects, made)
		}
	}
	return objects
}

func randomEstate(seed uint64) (instances []Instance) {
	shape := rand.New(rand.NewPCG(seed, 0))
	for e, env := range []string{"dev", "prod", "qa"}[:1+shape.IntN(3)] {
		clusters := []string{"eu-1", "prod", "us-1", "dev-2", "a"}[:1+shape.IntN(5)]
		if len(clusters) == 5 && seed%2 == 0 {
			clusters = append(clusters, "b", "c", "d") // enough for a table
		}
		for c, cluster := range clusters {
			id := tree.ID{App: fmt.Sprint("app", seed), Env: env, Cluster: cluster}
			die := func(stream int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(stream))) }
			instances = append(instances, Instance{id, dice{die(1), die(2 + e), die(10 + 10*e + c), id}.objects()})
		}
	}
	return instances
}

// All estates share one start of Pkl, which rules out shrinking; an app's name gives its seed.
func TestRandomEstatesRoundTrip(t *testing.T) {
	var instances []Instance
	seeds := map[uint64]bool{201: true, 265: true} // keys that could collide; a list item replaced by name
	for seed := range *estates {
		seeds[seed] = true
	}
	for seed := range seeds {
		instances = append(instances, randomEstate(seed)...)
	}
	result := factored(t, instances)
	checkNoRedundancy(t, prove(t, instances, result))
	all := listing(result, "")
	for _, construct := range []string{
		"[[name ==", "[[containerPort ==", "[0] {", " = null", " = new {", "new Dynamic", "new Listing", "drop {",
		`\(module.env)`, "ByCluster.getOrNull", `["default"]`, "pods {", `"""`,
	} {
		if !strings.Contains(all, construct) {
			t.Errorf("no estate needed %s", construct)
		}
	}
	if again := listing(factored(t, instances), ""); again != all {
		t.Errorf("a second run differs: %s", firstDifference([]byte(all), []byte(again)))
	}
}

// overlay gives an instance's objects a namespace, a label, versions and some bulk, each now and then in another way.
func overlay(seed uint64, instance Instance) Instance {
	stream := func(name string) *rand.Rand {
		return rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
	}
	d := dice{stream(""), stream(instance.Leaf.Env), stream(instance.Leaf.String()), instance.Leaf}
	namespace, team, size := "ns-"+pick(d, "a", "b", d.id.Env), pick(d, "red", "blue", d.id.Cluster), pick(d, 1, 1, 2)
	image := func() string { return pick(d, "r:5000/a", "b") + pick(d, ":1.0", ":1.0", ":1.0", ":2.0", "") }
	template := fields{"spec": fields{"containers": list{
		fields{"name": "a", "image": image()}, fields{"name": "b", "image": image()},
	}}}
	if d.roll(2) == 0 {
		template["metadata"] = fields{"labels": fields{"team": team}}
	}
	objects := []manifest.Object{
		objectOf("batch/v1", "Job", "job", fields{"spec": fields{"template": template}}),
		objectOf("v1", "Namespace", namespace, fields{}),
		objectOf("v1", "ConfigMap", "bulk", fields{"data": fields{"text": strings.Repeat("line\n", size*maxLines)}}),
	}
	for _, object := range instance.Objects {
		if !slices.ContainsFunc(objects, func(it manifest.Object) bool { return it.ID.Name == object.ID.Name }) {
			objects = append(objects, object)
		}
	}
	for i, object := range objects {
		metadata := manifest.MapAt(object.Fields, "metadata")
		metadata["labels"] = fields{"team": team}
		if object.ID.Kind != "Namespace" {
			metadata["namespace"] = namespace
		}
		objects[i], _ = manifest.ObjectOf(object.Fields)
	}
	return Instance{instance.Leaf, objects}
}

func TestRandomOverlaysRoundTrip(t *testing.T) {
	var instances []Instance
	for seed := range *estates / 2 {
		for _, instance := range randomEstate(seed) {
			instances = append(instances, overlay(seed, instance))
		}
	}
	result := finished(t, instances)
	prove(t, instances, result)
	all := listing(result, "")
	for _, construct := range []string{"upstream {", "objectLabels {", "imageTags {", "[module.finish.namespace]"} {
		if !strings.Contains(all, construct) {
			t.Errorf("no estate needed %s", construct)
		}
	}
	if again := listing(finished(t, instances), ""); again != all {
		t.Errorf("a second run differs: %s", firstDifference([]byte(all), []byte(again)))
	}
}
