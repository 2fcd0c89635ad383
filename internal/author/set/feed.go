package set

import (
	"context"
	"slices"

	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/explain"
	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/edit"
)

// feed is a literal that gives a target its value, or would if nothing overrode it.
type feed struct {
	file  string
	layer string // that brings it in
	// setting is empty unless a lower layer can override it by name.
	setting string
	// isShared means that it feeds every leaf below its layer that does not override it.
	isShared   bool
	isVariable bool
	// rewrite changes it in the file's text.
	rewrite func(text string) (string, bool)
}

// history is what explain knows of a target.
type history struct {
	steps     []origin.Step
	feeds     []feed     // from the first to the one that wins
	overrides []override // the best first
}

// settings names all that is known to set the target.
func (h history) settings() (settings []string) {
	for _, f := range h.feeds {
		settings = append(settings, f.setting)
	}
	for _, o := range h.overrides {
		settings = append(settings, o.setting)
	}
	return settings
}

func (r *run) historyOf(ctx context.Context, t target) (h history, err error) {
	id := t.object.ID
	explanation, err := explain.Run(ctx, r.fleet, explain.Question{
		Leaf:        t.leaf.String(),
		Object:      objectref.Ref{Kind: id.Kind + "." + objectref.GroupName(id), Namespace: id.Namespace, Name: id.Name},
		Field:       t.field,
		ShowSecrets: true,
	})
	if err != nil && (t.old != nil || ctx.Err() != nil) { // a field that nothing has ever set has no history
		return h, err
	}
	if err == nil && len(explanation.Fields) == 1 {
		h.steps = explanation.Fields[0].Steps
	}
	var variables, fields []override
	seen := map[origin.Place]bool{}
	overridden := 0 // the feeds of the steps before the last
	for _, step := range h.steps {
		overridden = len(h.feeds)
		if step.Upstream {
			continue
		}
		places := []origin.Input{{Place: step.Place, Name: step.Variable}}
		if step.Variable == "" && len(t.field) > 0 {
			places[0].Name = t.field[len(t.field)-1].Key
		}
		if step.State != origin.Set {
			step.Value = t.old
		}
		for _, place := range append(slices.Clone(step.Inputs), places...) {
			if seen[place.Place] && place.Place != step.Place || place.Line == 0 || !r.inputs().isEditable(place.File) {
				continue
			}
			seen[place.Place] = true
			if !sources.IsModule(place.File) {
				h.feeds = append(h.feeds, r.yamlFeeds(place.Place, step, t)...)
				continue
			}
			for _, m := range r.membersAt(place) {
				isOwn := place.Place == step.Place && step.UsedAt.File == ""
				value, fits := r.request.replacement(m, step.Value, t)
				if fits {
					h.feeds = append(h.feeds, r.pklFeed(m, place.File, step.Layer, value, isOwn, t))
				}
				if !fits && !m.isLiteral() && (m.isVariable() || place.Place == step.Place) || !fits && isOwn {
					value, fits = r.request.wholeValue(t, isOwn), true
				}
				switch path := m.path(); {
				case !fits || path == nil || !r.isLayerOf(place.File, t):
				case isOwn:
					fields = append(fields, assignment(path, value, false))
				default:
					variables = append(variables, assignment(path, value, m.isVariable()))
				}
			}
		}
	}
	if len(h.feeds) == overridden && len(h.steps) > 0 {
		h.feeds = append(h.feeds, r.sideFileFeeds(h.steps[len(h.steps)-1], t)...)
	}
	slices.Reverse(variables)
	slices.Reverse(fields)
	h.overrides = distinct(slices.Concat(variables, r.templateOverrides(t), fields, objectOverrides(t)))
	return h, nil
}

// wholeValue is what to write in place of an expression. A variable in an image is taken for its tag.
func (q Request) wholeValue(t target, isField bool) edit.Value {
	if q.isImage() && !isField {
		return edit.String(q.tag)
	}
	return pklValue(t.want)
}

func (r *run) isLayerOf(file string, t target) bool {
	return file == t.module || slices.Contains(r.fleet.Tree.Chain(t.module), file)
}

// membersAt lists the members on a line; of several, those with the name if there are any.
func (r *run) membersAt(place origin.Input) []member {
	onLine := slices.DeleteFunc(membersOf(r.text(nil, place.File)), func(m member) bool { return m.Line != place.Line })
	named := slices.DeleteFunc(slices.Clone(onLine), func(m member) bool {
		return m.Name != place.Name && m.Name != r.request.repository || m.Name == ""
	})
	if len(named) > 0 {
		return named
	}
	return onLine
}

func (r *run) pklFeed(m member, file, layer string, value edit.Value, isOwn bool, t target) feed {
	f := feed{file: file, layer: layer, isVariable: m.isVariable()}
	if r.isLayerOf(file, t) {
		f.layer = file
		f.setting = m.setting()
		f.isShared = !m.isConditional() && (isOwn || m.isVariable())
	}
	earlier := 0
	for _, other := range membersOf(m.source) {
		if other.Start < m.Start && m.isTwin(other) {
			earlier++
		}
	}
	f.rewrite = func(text string) (string, bool) {
		twins := slices.DeleteFunc(membersOf(text), func(other member) bool { return !m.isTwin(other) })
		if len(twins) == 0 {
			return "", false
		}
		text, err := edit.SetAt(text, twins[min(earlier, len(twins)-1)].Start, value)
		return text, err == nil
	}
	return f
}

// yamlFeeds finds the scalars that can have given a step its value, on one line or, for line 0, on any.
func (r *run) yamlFeeds(place origin.Place, step origin.Step, t target) (feeds []feed) {
	was := textOf(step.Value)
	for i, node := range yamlScalars(r.text(nil, place.File)) {
		part, fits := partFor(node.Value, was, textOf(t.want))
		if !fits || place.Line != 0 && node.Line != place.Line {
			continue
		}
		value := manifest.Value(part)
		if node.Value == was {
			value = t.want
		}
		feeds = append(feeds, feed{file: place.File, layer: step.Layer, rewrite: func(text string) (string, bool) {
			// An edit changes a scalar, but never how many there are.
			if scalars := yamlScalars(text); i < len(scalars) {
				return replaceScalar(text, scalars[i], value)
			}
			return "", false
		}})
	}
	return feeds
}

// maxGuesses bounds the renders that are spent on scalars which merely have the field's value.
const maxGuesses = 8

// sideFileFeeds guesses in the YAML files that the leaf parses, where explain cannot follow.
// A file that holds Kubernetes objects may be upstream's, and is left alone.
func (r *run) sideFileFeeds(last origin.Step, t target) (feeds []feed) {
	if last.Upstream || last.State != origin.Set {
		return nil
	}
	for _, path := range r.inputs().dataOf(t.module) {
		objects, err := manifest.Parse([]byte(r.inputs().texts[path]))
		if err == nil && len(objects) == 0 && r.inputs().isEditable(path) {
			feeds = append(feeds, r.yamlFeeds(origin.Place{File: path}, last, t)...)
		}
	}
	return feeds[:min(len(feeds), maxGuesses)]
}
