package explain

import (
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

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/inspect/upstream"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/probe"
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

	upstream *upstream.Document // that the object starts from, if any
	lastPass *lastPass          // nil if none touches the object
}

func importOf(file string) string {
	return "import(" + strconv.Quote((&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()) + ")"
}

// probeFile exists only in memory.
func (l *renderedLeaf) probeFile() string {
	return filepath.Join(l.fleet.Tree.Dir, ".fleetgen-probe.pkl")
}

func (l *renderedLeaf) chain(module string) []string {
	return append(l.fleet.Tree.Chain(module), module)
}

// read probes a module with marks, and without them if they disturb it.
func (l *renderedLeaf) read(ctx context.Context, module string, asked request) (*reading, error) {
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
	if pass := found.lastPass; pass != nil {
		pass.settings.coarse = found.coarse
		for _, pod := range pass.pods {
			pod.coarse = found.coarse
		}
	}
	return found, nil
}

// call evaluates a function of the probe, with texts in place of modules.
// It fails unless the module's files are what they were.
func (l *renderedLeaf) call(
	ctx context.Context, module string, texts map[string]string, function string, arguments ...string,
) (fleet.TrialResult, error) {
	var layers []string
	for _, file := range l.chain(module) {
		layers = append(layers, importOf(file))
	}
	arguments = append([]string{"it", "List(" + strings.Join(layers, ", ") + ")"}, arguments...)
	trial := fleet.Trial{
		Sources: map[string]string{l.probeFile(): probeSource},
		Modules: []string{module},
		Facts:   fmt.Sprintf("%s.%s(%s)", importOf(l.probeFile()), function, strings.Join(arguments, ", ")),
	}
	maps.Copy(trial.Sources, texts)
	var result fleet.TrialResult
	baseline := fleet.NewBaseline([]render.Leaf{l.rendered})
	err := l.fleet.Try(ctx, baseline, trial, func(only fleet.TrialResult) { result = only })
	if err == nil && !result.Unchanged {
		err = errors.New("the render has changed")
	}
	return result, err
}

func (l *renderedLeaf) readWith(
	ctx context.Context, module string, asked request, instrumented *marked,
) (*reading, error) {
	// The probe wants empty lists, where JSON would have null.
	asked.Field = append([]string{}, asked.Field...)
	asked.Names = append([]string{}, asked.Names...)
	encoded, err := json.Marshal(asked)
	if err != nil {
		return nil, err
	}
	quoted := strconv.Quote(base64.StdEncoding.EncodeToString(encoded))
	result, err := l.call(ctx, module, instrumented.sources, "fields", quoted, upstream.Describe)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Home      []string
		Layers    [][]record
		Upstream  *upstream.Source
		Finished  bool
		Templates [][]string
		Pods      []struct {
			Keys   []string
			Layers [][]record
		}
	}
	decoder := json.NewDecoder(strings.NewReader(result.Facts))
	decoder.UseNumber()
	if err := decoder.Decode(&reply); err != nil {
		return nil, err
	}
	found := &reading{home: reply.Home}
	reads := splitReads(probe.Signals(result.Traces()), instrumented.marks)
	count := len(slices.Concat(reply.Layers...))
	for _, pod := range reply.Pods {
		count += len(slices.Concat(pod.Layers...))
	}
	if len(reads) != count {
		return nil, errors.New("the traces do not fit the fields")
	}
	assembleAll := func(records [][]record) (layers []layer) {
		for i, file := range l.chain(module) {
			layers = append(layers, layer{file, assemble(records[i], reads)})
			reads = reads[len(records[i]):]
		}
		return layers
	}
	found.layers = assembleAll(reply.Layers)
	if reply.Upstream != nil {
		found.upstream = new(upstream.Reader).Read(*reply.Upstream)
	}
	if reply.Finished {
		found.lastPass = &lastPass{settings: &reading{layers: found.layers}, templates: reply.Templates}
		for _, pod := range reply.Pods {
			spec := &podSpec{reading: reading{layers: assembleAll(pod.Layers)}, keys: pod.Keys}
			found.lastPass.pods = append(found.lastPass.pods, spec)
		}
	}
	return found, nil
}

// catalogue lists the objects that any layer of a module defines.
func (l *renderedLeaf) catalogue(ctx context.Context, module string) (ids []manifest.ID, err error) {
	result, err := l.call(ctx, module, nil, "catalogue")
	if err == nil {
		err = json.Unmarshal([]byte(result.Facts), &ids)
	}
	return ids, err
}
