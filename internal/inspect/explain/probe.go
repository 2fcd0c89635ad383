package explain

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
)

//go:embed probe.pkl
var probeSource string

// request says what the probe reads: paths from the module, and a field of the object with this identity.
type request struct {
	Group     string     `json:"group"`
	Kind      string     `json:"kind"`
	Namespace string     `json:"namespace"`
	Name      string     `json:"name"`
	Field     []string   `json:"field"`
	Paths     [][]string `json:"paths"`
	Names     []string   `json:"names"`
}

// layer is a module of the leaf's chain, and the leaf's data as it stands there.
type layer struct {
	file string
	data *node
}

// reading is what the probe found.
type reading struct {
	layers []layer
	home   []string // the object's collection and key
	coarse string   // why there are no marks, if there are none
}

func importOf(file string) string {
	return "import(" + strconv.Quote((&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()) + ")"
}

// probeFile exists only in memory.
func (l *Leaf) probeFile() string { return filepath.Join(l.fleet.Dir, ".fleetgen-probe.pkl") }

func (l *Leaf) chain(module string) []string { return append(l.fleet.Chain(module), module) }

// read probes a module with marks, and without them if they disturb it.
func (l *Leaf) read(ctx context.Context, module string, asked request) (*reading, error) {
	instrumented, err := markModules(l.usersModules(module), importOf(l.probeFile()))
	for _, mark := range instrumented.marks {
		asked.Names = append(asked.Names, mark.name)
	}
	slices.Sort(asked.Names)
	asked.Names = slices.Compact(asked.Names)
	if err == nil {
		var found *reading
		if found, err = l.readWith(ctx, module, asked, instrumented); err == nil {
			return found, nil
		}
		err = errors.New("the modules render differently when they are traced")
	}
	found, plainErr := l.readWith(ctx, module, asked, &marked{})
	if plainErr != nil {
		return &reading{coarse: "the layers cannot be evaluated one by one"}, ctx.Err()
	}
	found.coarse = err.Error()
	return found, nil
}

// call evaluates a function of the probe. It fails unless the module's files are what they were.
func (l *Leaf) call(ctx context.Context, module string, sources map[string]string, function, arguments string) (facts string, traces []string, err error) {
	var layers []string
	for _, file := range l.chain(module) {
		layers = append(layers, importOf(file))
	}
	options := l.options
	options.Evaluator.Sources = map[string]string{l.probeFile(): probeSource}
	maps.Copy(options.Evaluator.Sources, sources)
	options.Evaluator.Facts = fmt.Sprintf("%s.%s(it, List(%s)%s)", importOf(l.probeFile()), function, strings.Join(layers, ", "), arguments)
	result, err := render.Module(ctx, l.fleet, module, options)
	if err != nil {
		return "", nil, err
	}
	want := map[string][]byte{}
	for _, file := range l.rendered.Files {
		if file.Module == module {
			want[file.Path] = file.Data
		}
	}
	if !maps.EqualFunc(want, result.Files, bytes.Equal) {
		return "", nil, errors.New("the render has changed")
	}
	for _, message := range result.Messages {
		// A trace is its expression, then its value.
		const opening = ` = "fleetgen:`
		if at := strings.LastIndex(message.Text, opening); message.Trace && at >= 0 {
			traces = append(traces, strings.TrimSuffix(message.Text[at+len(opening):], `"`))
		}
	}
	return result.Facts, traces, nil
}

func (l *Leaf) readWith(ctx context.Context, module string, asked request, instrumented *marked) (*reading, error) {
	asked.Field, asked.Names = append([]string{}, asked.Field...), append([]string{}, asked.Names...)
	encoded, err := json.Marshal(asked)
	if err != nil {
		return nil, err
	}
	facts, traces, err := l.call(ctx, module, instrumented.sources, "fields", `, "`+base64.StdEncoding.EncodeToString(encoded)+`"`)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Home   []string
		Layers [][]record
	}
	decoder := json.NewDecoder(strings.NewReader(facts))
	decoder.UseNumber()
	if err := decoder.Decode(&reply); err != nil {
		return nil, err
	}
	found, reads := &reading{home: reply.Home}, splitReads(traces, instrumented.marks)
	if len(reads) != len(slices.Concat(reply.Layers...)) {
		return nil, errors.New("the traces do not fit the fields")
	}
	for i, file := range l.chain(module) {
		records := reply.Layers[i]
		found.layers = append(found.layers, layer{file, assemble(records, reads)})
		reads = reads[len(records):]
	}
	return found, nil
}

// catalogue lists the objects that any layer of a module defines.
func (l *Leaf) catalogue(ctx context.Context, module string) (ids []manifest.ID, err error) {
	facts, _, err := l.call(ctx, module, nil, "catalogue", "")
	if err == nil {
		err = json.Unmarshal([]byte(facts), &ids)
	}
	return ids, err
}
