package explain

import (
	"cmp"
	"fmt"
	"slices"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
)

// history tells what each layer did to a field.
func (r *reading) history(t *track) (steps []origin.Step) {
	var before *node
	var unseen []string // the layers since then at which an ancestor of the field cannot be evaluated
	for i, layer := range r.layers {
		n, nearest := t.nodes[i], t.nearest(i)
		if n == nil && nearest != nil && nearest.shape == failed {
			unseen = append(unseen, layer.file)
			continue
		}
		if caughtUp := catchUp(before, n, unseen, layer.file); len(caughtUp) > 0 {
			steps = append(steps, caughtUp...)
		} else if n.present() {
			steps = append(steps, r.overridden(n, layer.file, steps)...)
			if step, happened := r.change(before, n, layer.file); happened {
				steps = append(steps, step)
			}
		} else if before.present() || n != nil && n.inherited == nil && n.source().File == layer.file {
			steps = append(steps, r.removal(before, nearest, layer.file))
		}
		before = n
		unseen = nil
	}
	return steps
}

// catchUp tells of a field that was defined in a layer where it could not be seen. The layer that
// makes it visible is no step for that alone.
func catchUp(before, n *node, unseen []string, layer string) (steps []origin.Step) {
	if !n.present() || len(unseen) == 0 {
		return nil
	}
	now := n.source()
	defined := slices.Index(unseen, now.File)
	if defined < 0 || before.present() && before.source().mark == now.mark {
		return nil
	}
	ownInputs := inputsOf(inFile(now.File, now.firm))
	steps = []origin.Step{{Layer: now.File, Place: now.Place, State: origin.Pending, Inputs: ownInputs}}
	for _, file := range append(slices.Clone(unseen[defined+1:]), layer) {
		if causes := inFile(file, now.firm); len(causes) > 0 {
			step := origin.Step{Layer: file, State: origin.Pending}
			blameOn(&step, causes[:1], now.Place)
			steps = append(steps, step)
		}
	}
	last := &steps[len(steps)-1]
	outcome := stepFor(n, layer)
	last.State, last.Value, last.Needs = outcome.State, outcome.Value, outcome.Needs
	return steps
}

// conclude makes the history end in what is rendered, should the template have had the last word.
func (r *reading) conclude(steps []origin.Step, t *track, module string) []origin.Step {
	final := t.rendered()
	last := origin.Step{State: origin.Removed}
	if len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	switch {
	case final == nil && last.State != origin.Removed:
		return append(steps, origin.Step{Layer: module, State: origin.Removed})
	case final == nil, last.State == origin.Set && manifest.Equal(last.Value, final.value()):
		return steps
	case len(r.layers) == 0:
		return []origin.Step{{Unknown: true, State: origin.Set, Value: final.value()}}
	case last.State == origin.Removed && len(steps) > 0:
		// Unsetting it has brought the default back.
		steps[len(steps)-1].State, steps[len(steps)-1].Value = origin.Set, final.value()
		return steps
	}
	return append(steps, origin.Step{Layer: module, State: origin.Set, Value: final.value()})
}

func stepFor(n *node, layer string) origin.Step {
	if n.shape == failed {
		return origin.Step{Layer: layer, State: origin.Pending, Needs: n.needs}
	}
	return origin.Step{Layer: layer, State: origin.Set, Value: n.value()}
}

// overridden gives the values that lost within the layer, as one values file does to the next.
func (r *reading) overridden(n *node, layer string, earlier []origin.Step) (steps []origin.Step) {
	for _, loser := range n.overridden {
		at := loser.source().Place
		isTold := func(s origin.Step) bool { return s.Place == at || s.UsedAt == at }
		if r.coarse == "" && !slices.ContainsFunc(earlier, isTold) {
			step, _ := r.change(nil, loser, layer)
			steps = append(steps, step)
		}
	}
	return steps
}

func (r *reading) change(before, n *node, layer string) (step origin.Step, happened bool) {
	step = stepFor(n, layer)
	changed := !before.present() || before.shape != n.shape || !sameValue(before, n)
	if n.inherited != nil {
		step.Layer, step.Place, step.Upstream = "", *n.inherited, true
		return step, changed && (!before.present() || before.inherited == nil)
	}
	if r.coarse != "" {
		step.File = layer
		return step, changed && n.shape != failed
	}
	now := n.source()
	moved := !before.present()
	if !moved {
		was := before.source()
		moved = was.Place != now.Place || was.mark != now.mark
	}
	step.Place = now.Place
	step.Inputs = inputsOf(now.firm)
	causes := inFile(layer, now.firm)
	through := slices.IndexFunc(n.lineage(), func(m *mark) bool { return m.File == layer && m.computed })
	switch {
	case moved && now.File == layer:
	case moved && n.place != nil && now.mark != nil && now.mark.File == layer:
		step.Through = now.mark.Place
	case now.File == "":
		if !changed {
			return step, false
		}
		if before.present() {
			step.File = layer
			if replaced := replacement(n, layer); replaced != nil {
				step.Place = replaced.Place
			}
		}
		return step, n.shape != failed
	case moved && through >= 0:
		step.Through = n.lineage()[through].Place
	case moved && layer == cmp.Or(r.layers[0].file, r.layers[min(1, len(r.layers)-1)].file):
	case len(causes) > 0:
		blameOn(&step, causes[:1], now.Place)
	case moved:
		guards, arguments := n.conditions()
		causes = n.narrow(inFile(layer, now.loose))
		if len(causes) == 0 {
			causes = causesIn(layer, n, append(guards, arguments...))
		}
		if len(causes) > 0 {
			blameOn(&step, causes, now.Place)
		}
	case changed:
		causes = n.narrow(inFile(layer, now.loose))
		if len(causes) == 0 {
			_, arguments := n.conditions()
			causes = n.narrow(causesIn(layer, n, arguments))
		}
		blameOn(&step, causes, now.Place)
	default:
		return step, false
	}
	return step, true
}

// removal finds what took a field away. nearest is what is left of it or of its ancestors.
func (r *reading) removal(before, nearest *node, layer string) origin.Step {
	step := origin.Step{Layer: layer, Place: origin.Place{File: layer}, State: origin.Removed}
	if r.coarse != "" || nearest == nil {
		return step
	}
	if flag := nearest.omittedBy; flag != nil {
		omission, _ := r.change(nil, flag, layer)
		omission.State, omission.Value = origin.Removed, nil
		return omission
	}
	if replaced := replacement(nearest, layer); nearest.place != nil && nearest.shape != mapping {
		step.Place = *nearest.place
	} else if replaced != nil {
		step.Place = replaced.Place
	} else if before != nil {
		guards, _ := before.conditions()
		_, arguments := nearest.conditions()
		causes := causesIn(layer, nearest, append(guards, arguments...))
		// Adding to a variable removes nothing.
		onlyAdds := func(m *mark) bool { return !m.topLevel && len(causes) > 1 && !slices.Contains(guards, m.root) }
		blameOn(&step, slices.DeleteFunc(causes, onlyAdds), before.source().Place)
	}
	return step
}

// replacement is the layer's innermost member that discards what the field or an ancestor inherits.
func replacement(n *node, layer string) *mark {
	for _, member := range n.lineage() {
		if member.File == layer && member.replaces() {
			return member
		}
	}
	return nil
}

// blameOn puts a step down to a member that its layer sets. If several may be the cause, it names only the file.
func blameOn(s *origin.Step, causes []*mark, usedAt origin.Place) {
	s.Place = origin.Place{File: s.Layer}
	s.UsedAt = usedAt
	if len(causes) == 1 {
		s.Place, s.Variable = causes[0].Place, causes[0].label
	}
	for _, input := range inputsOf(causes) {
		if !slices.Contains(s.Inputs, input) {
			s.Inputs = append(s.Inputs, input)
		}
	}
	s.Inputs = slices.DeleteFunc(s.Inputs, func(input origin.Input) bool {
		return input.Place == s.Place && input.Name == s.Variable
	})
}

func causesIn(layer string, n *node, words []string) []*mark {
	firm, loose := inputs(words, events{earlier: slices.Concat(n.earlier, n.fired)}, nil)
	return inFile(layer, append(firm, loose...))
}

// narrow picks, of several literals, the only one that spells the field's value.
func (n *node) narrow(causes []*mark) []*mark {
	value := fmt.Sprint(n.scalar)
	spelling := slices.DeleteFunc(slices.Clone(causes), func(m *mark) bool {
		return m.literal && m.constant != value && m.name != value || m.hasBody && !m.computed
	})
	if len(spelling) == 1 && spelling[0].literal {
		return spelling
	}
	return causes
}

func inFile(file string, marks []*mark) []*mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m *mark) bool { return m.File != file })
}

func inputsOf(marks []*mark) (inputs []origin.Input) {
	for _, m := range marks {
		if m.computed && !m.hasBody {
			inputs = append(inputs, origin.Input{Place: m.Place, Name: m.label})
		}
	}
	return inputs
}
