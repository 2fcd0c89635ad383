package helm

import (
	"slices"

	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

const unsettled = "(differs on every render)"

// wobble is a field that differed between two runs. Without a path, the runs differed in their objects.
type wobble struct {
	object manifest.Object
	path   fieldpath.Path
}

func (r *Release) wobbles() (wobbles []wobble) {
	if r.output.second == nil {
		return nil
	}
	again, err := objectsIn(r.output.second, r.Namespace)
	if err != nil || len(again) != len(r.Objects) {
		return []wobble{{}}
	}
	// By position, since a name may be what is random.
	for i, object := range r.Objects {
		difference, _ := diff.CompareObjects(&object, &again[i])
		for _, field := range difference.Fields {
			wobbles = append(wobbles, wobble{object, field.Path})
		}
	}
	return wobbles
}

func (r *Release) unstable(app spec) (findings []Finding) {
	const remedy = "Argo CD would never settle. Set the value in the chart's values, or list the field in `ignoreDifferences`."
	wobbles := r.wobbles()
	for _, w := range wobbles {
		subject := w.object.ID.Kind + "/" + w.object.ID.Name
		if slices.ContainsFunc(wobbles, func(other wobble) bool {
			return other.object.ID == w.object.ID && other.path.String() == "metadata.name"
		}) {
			subject = "a " + w.object.ID.Kind
		}
		switch {
		case w.object.Fields == nil:
			findings = append(findings, found(Unstable, "%s renders different objects each time", r.Chart).withHint("Argo CD would never settle."))
		case !IsHook(w.object) && !slices.ContainsFunc(app.IgnoreDifferences, func(rule ignore.Rule) bool { return w.ignoredBy(rule, r.Namespace) }):
			findings = append(findings, found(Unstable, "%s renders %s of %s differently each time", r.Chart, w.path, subject).withHint(remedy))
		}
	}
	return findings
}

// settle replaces the fields that differ on every render, so that a diff does not show them as changes.
func (r *Release) settle() {
	for _, w := range r.wobbles() {
		if len(w.path) == 0 {
			continue
		}
		last := w.path[len(w.path)-1]
		parents, _ := w.path[:len(w.path)-1].Lookup(w.object.Fields)
		for _, parent := range parents {
			if fields, isMap := parent.Value.(map[string]manifest.Value); isMap && last.Kind == fieldpath.Key {
				fields[last.Key] = unsettled
			} else if entries, _ := parent.Value.([]manifest.Value); last.Kind == fieldpath.Index && last.Index < len(entries) {
				entries[last.Index] = unsettled
			}
		}
	}
}
