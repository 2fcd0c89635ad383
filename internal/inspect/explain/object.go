package explain

import (
	"context"
	"fmt"
	"slices"

	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// subject is an object through the layers.
type subject struct {
	*reading
	module string
	root   *track
	masker
}

// explain takes an object that the leaf renders, or that a layer has dropped.
func (l *renderedLeaf) explain(
	ctx context.Context, match objectref.Match, query Question,
) (*origin.Explanation, error) {
	id := match.ID
	file := match.File
	isApplication := file.Path != "" && file.Path == l.rendered.Application.File
	asked := request{Paths: applicationSettings(l.rendered.ClusterName)}
	if !isApplication {
		asked = request{Group: id.Group, Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Paths: [][]string{{"drop"}}}
		// What a dropped object was is known only from the probe, so that reads all of it.
		for i := 0; file.Path != "" && i < len(query.Field) && query.Field[i].Kind == fieldpath.Key; i++ {
			asked.Field = append(asked.Field, query.Field[i].Key)
		}
	}
	var rendered *node
	if file.Path != "" {
		object, err := match.Object()
		if err != nil {
			return nil, err
		}
		rendered = nodeOf("", object.Fields)
	}
	found, err := l.read(ctx, file.Module, asked)
	if err != nil {
		return nil, err
	}
	if found.home == nil && found.upstream == nil && !isApplication && len(found.layers) > 0 {
		found = &reading{coarse: "the object is in none of the module's collections"}
	}
	result := &origin.Explanation{Leaf: l.rendered.ID, Object: id, File: file.Path, Coarse: found.coarse}

	var nodes []*node
	for _, layer := range found.layers {
		if isApplication {
			nodes = append(nodes, application(layer.data, rendered, l.rendered.ID))
		} else if found.home != nil {
			nodes = append(nodes, layer.data.at(found.home...))
		} else {
			nodes = append(nodes, nil)
		}
	}
	if found.upstream != nil {
		nodes = found.startFrom(upstreamNode(found.upstream), nodes)
	}
	for _, n := range nodes {
		n.applyOmits(found.upstream != nil)
	}
	text := file.Data
	if rendered == nil {
		last := len(nodes) - 1
		for last >= 0 && !nodes[last].present() {
			last--
		}
		if last < 0 {
			return nil, fmt.Errorf("%s is not rendered in %s, and %s", id, l.rendered.ID, found.coarse)
		}
		result.Dropped = found.dropped(id, nodes[last], last)
		found.layers = found.layers[:last+1]
		nodes = nodes[:last+1]
		rendered = nodeOf("", nodes[last].value())
		text = manifest.AppendYAML(nil, rendered.value())
	}
	s := subject{reading: found, module: file.Module, masker: newMasker(id, append(nodes, rendered), query.ShowSecrets)}
	if isApplication && len(nodes) > 0 {
		openValues(rendered, nodes)
	}
	isObject := !isApplication && len(nodes) > 0
	if isObject {
		found.lastPass.align(nodes[len(nodes)-1], rendered, mixed{}, nil)
	}
	s.root = newTrack(append(nodes, rendered))
	if isObject {
		s.root.applyNulls()
	}

	result.Fields, err = s.fields(query.Field)
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w", id, l.rendered.ID, err)
	}
	if len(query.Field) == 0 {
		result.Lines = s.blame(text, id)
	}
	return result, nil
}

// dropped finds what keeps an object, last seen at a layer, from being rendered.
func (r *reading) dropped(id manifest.ID, object *node, last int) *origin.Step {
	if last+1 < len(r.layers) {
		next := r.layers[last+1]
		step := r.removal(object, next.data.at(r.home[0]), next.file)
		return &step
	}
	step := origin.Step{Layer: r.layers[last].file, Place: origin.Place{File: r.layers[last].file}}
	for _, key := range []string{id.Kind + "/" + id.Name, id.Kind + "/" + id.Namespace + "/" + id.Name} {
		entry := &track{}
		for _, layer := range r.layers {
			entry.nodes = append(entry.nodes, layer.data.at("drop", key))
		}
		if steps := r.history(entry); len(steps) > 0 && steps[len(steps)-1].Value == true {
			step = steps[len(steps)-1]
		}
	}
	step.State = origin.Removed
	step.Value = nil
	return &step
}

// fields explains what lies at and below a path: in the render, or else in the last layer that has it.
func (s subject) fields(path fieldpath.Path) (fields []origin.Field, err error) {
	for _, t := range s.root.findLatest(path) {
		for _, end := range t.ends() {
			if field := s.field(end); len(field.Steps) > 0 {
				fields = append(fields, field)
			}
		}
	}
	if len(fields) == 0 {
		fields = s.lastPass.takenBack(path)
		for _, field := range fields {
			if absent, err := fieldpath.Parse(field.Path); err == nil {
				s.maskSteps(absent, field.Steps)
			}
		}
	}
	if len(fields) == 0 {
		_, misses := path.Lookup(s.maskTree(s.root))
		if len(misses) == 0 {
			return nil, fmt.Errorf("%s matches nothing", path)
		}
		return nil, fmt.Errorf("%s", fieldpath.Explain(misses))
	}
	return fields, nil
}

func (s subject) field(t *track) origin.Field {
	steps := s.conclude(append(s.history(t), s.lastPass.steps(t)...), t, s.module)
	field := origin.Field{Path: t.path.String(), Present: t.rendered() != nil, Steps: steps}
	if !field.Present && !slices.ContainsFunc(field.Steps, func(step origin.Step) bool {
		return step.File != "" || step.Upstream
	}) {
		return origin.Field{} // no user ever set it
	}
	if field.Present {
		field.Value, _ = s.mask(t.path, t.rendered().value())
	}
	s.maskSteps(t.path, field.Steps)
	return field
}

func (s subject) maskSteps(path fieldpath.Path, steps []origin.Step) {
	for i, step := range steps {
		if step.State == origin.Set {
			steps[i].Value, _ = s.mask(path, step.Value)
		}
	}
}
