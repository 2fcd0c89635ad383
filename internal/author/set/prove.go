package set

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// checksumKey is the annotation that `finish.restartOnChange` derives from other objects.
const checksumKey = "fleetgen/config-checksum"

// verdict is what rendering a proposal showed.
type verdict struct {
	state
	objection string // empty if the proposal holds
	isExact   bool   // no other field has changed
}

// advance extends the proved draft so that one more target has its value, and any others that come with it.
func (r *run) advance(ctx context.Context, index int) error {
	t := r.targets[index]
	h, err := r.historyOf(ctx, t)
	if err != nil {
		return err
	}
	selected, agreeing := r.agreeing(ctx)
	var inexact *state
	objection := ""
	for p := range r.proposals(t, h, selected, agreeing) {
		v, err := r.prove(ctx, p, index, selected)
		switch {
		case err != nil:
			return err
		case v.objection != "":
			objection = cmp.Or(objection, v.objection)
		case v.isExact || p.byVariable:
			r.proved = v.state
			return nil
		case inexact == nil:
			inexact = &v.state
		}
	}
	if inexact == nil {
		return cmp.Or(ctx.Err(), r.refusal(t, h, objection))
	}
	r.proved = *inexact
	return nil
}

func (r *run) refusal(t target, h history, objection string) error {
	refused := problem.In(t.module, "found no safe edit that sets %s of %s in %s", t.field, t.object.ID, t.leaf)
	hint := "Set it in this file by hand."
	for _, step := range h.steps {
		if step.File != "" && !step.Upstream {
			refused.File, refused.Line = step.File, step.Line
			hint = "The value comes from here; edit it by hand."
		}
	}
	// Where an expression feeds the field, all that was tried is a guess, and its failure would mislead.
	if objection != "" && (len(h.feeds) > 0 || len(h.steps) == 0) {
		hint = "With the likeliest edit, " + objection + "\n" + hint
	}
	if _, isText := t.want.(string); !isText && t.old == nil {
		hint += "\nIf the field holds text, pass --string."
	}
	return refused.WithHint("%s", hint)
}

// maxFirstLook is how many leaves are rendered ahead of a large reach, since a wrong edit mostly shows in them.
const maxFirstLook = 100

// prove renders every leaf that the proposal can change.
func (r *run) prove(ctx context.Context, p proposal, index int, selected map[tree.ID]bool) (verdict, error) {
	var edited []string
	for path, text := range p.draft {
		if text != r.text(r.proved.draft, path) {
			edited = append(edited, path)
		}
	}
	reach := r.inputs().reach(edited)
	v := verdict{state: state{p.draft, maps.Clone(r.proved.after), slices.Clone(r.proved.done)}, isExact: true}
	own := r.targets[index].leaf
	// The target's leaf comes first, and then an even sample.
	var first, rest []tree.ID
	for i, id := range reach {
		if id == own || i%(1+len(reach)/maxFirstLook) == 0 {
			first = append(first, id)
		} else {
			rest = append(rest, id)
		}
	}
	for _, ids := range [][]tree.ID{first, rest} {
		if err := r.renderBefore(ctx, ids); err != nil {
			return v, err
		}
		leaves, err := r.render(ctx, ids, p.draft)
		if failure, failed := errors.AsType[*render.Failure](err); failed {
			v.objection = r.describe(failure)
			return v, nil
		}
		if err != nil {
			return v, err
		}
		for _, leaf := range leaves {
			v.objection = cmp.Or(v.objection, r.judge(&v, leaf, selected[leaf.ID]))
			v.after[leaf.ID] = leaf
		}
		if !v.done[index] {
			v.objection = cmp.Or(v.objection, "the field would not get the value.")
		}
		if v.objection != "" {
			return v, nil
		}
	}
	if slices.ContainsFunc(p.all, func(i int) bool { return !v.done[i] }) {
		v.objection = "some leaves would not get the value."
	}
	return v, nil
}

// describe quotes Pkl only if the value is no secret: the draft's text is unknown to what hides secrets in errors.
func (r *run) describe(failure *render.Failure) string {
	if len(failure.Problems) == 0 || slices.ContainsFunc(r.targets, func(t target) bool { return t.secret }) {
		return "the fleet would not render."
	}
	return "the fleet would not render: " + failure.Problems[0].Message
}

// judge compares a leaf with what it rendered before the proposal, and returns any objection.
func (r *run) judge(v *verdict, leaf render.Leaf, isSelected bool) string {
	before, isEdited := r.proved.after[leaf.ID]
	if !isEdited {
		before = r.before[leaf.ID]
	}
	if !slices.EqualFunc(before.Files, leaf.Files, func(a, b render.File) bool {
		return a.Path == b.Path && slices.Equal(a.Objects, b.Objects)
	}) {
		return fmt.Sprintf("%s would gain, lose or rename objects.", leaf.ID)
	}
	changes := 0
	for i, file := range leaf.Files {
		if bytes.Equal(file.Data, before.Files[i].Data) {
			continue
		}
		if !isSelected {
			return fmt.Sprintf("%s would change too.", leaf.ID)
		}
		changes += changedFields(before.Files[i], file)
	}
	for i, t := range r.targets {
		if t.leaf != leaf.ID {
			continue
		}
		switch value := t.valueIn(leaf); {
		case manifest.Equal(value, t.want) && !v.done[i]:
			v.done[i] = true
			changes--
		case manifest.Equal(value, t.want):
		case v.done[i] || !manifest.Equal(value, t.old):
			return fmt.Sprintf("%s would get another value.", leaf.ID)
		}
	}
	v.isExact = v.isExact && changes <= 0
	return ""
}

// changedFields counts the scalars that differ between two versions of a file. One without objects counts as one.
func changedFields(before, after render.File) (count int) {
	if len(after.Objects) == 0 {
		return 1
	}
	old, current := fieldsIn(before), fieldsIn(after)
	for path, value := range current {
		if was, had := old[path]; !had || !manifest.Equal(was, value) {
			count++
		}
		delete(old, path)
	}
	return count + len(old)
}

func fieldsIn(file render.File) map[string]manifest.Value {
	fields := map[string]manifest.Value{}
	for _, object := range objectsOf(file) {
		for _, at := range scalarsOf(nil, object.Fields) {
			if at.Path[len(at.Path)-1].Key != checksumKey {
				fields[object.ID.String()+" "+at.Path.String()] = at.Value
			}
		}
	}
	return fields
}
