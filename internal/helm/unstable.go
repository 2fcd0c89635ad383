package helm

import (
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

const unsettled = "(differs on every render)"

// variation is a field that differed between two runs. Without a path, the runs differed in their objects.
type variation struct {
	object manifest.Object
	path   fieldpath.Path
}

func (r *Release) variations() (variations []variation) {
	if r.output.second == nil {
		return nil
	}
	again, err := objectsIn(r.output.second, r.Namespace)
	if err != nil || len(again) != len(r.Objects) {
		return []variation{{}}
	}
	// By position, since a name may be what is random.
	for i, object := range r.Objects {
		difference, _ := diff.CompareObjects(&object, &again[i])
		for _, field := range difference.Fields {
			variations = append(variations, variation{object, field.Path})
		}
	}
	return variations
}

func (r *Release) unstable(app spec) (findings []problem.Finding) {
	const remedy = "Argo CD would never settle. Set the value in the chart's values, or list the field in `ignoreDifferences`."
	variations := r.variations()
	for _, w := range variations {
		subject := w.object.ID.Kind + "/" + w.object.ID.Name
		if slices.ContainsFunc(variations, func(other variation) bool {
			return other.object.ID == w.object.ID && other.path.String() == "metadata.name"
		}) {
			subject = "a " + w.object.ID.Kind
		}
		switch {
		case w.object.Fields == nil:
			findings = append(findings, found(Unstable, "%s renders different objects each time", r.Chart).WithHint("Argo CD would never settle."))
		case !IsHook(w.object) && !slices.ContainsFunc(app.IgnoreDifferences, func(rule ignore.Rule) bool { return w.ignoredBy(rule, r.Namespace) }):
			findings = append(findings, found(Unstable, "%s renders %s of %s differently each time", r.Chart, w.path, subject).WithHint(remedy))
		}
	}
	return findings
}

// Settle replaces the fields that differ on every render, so that a diff does not show them as changes.
func (r *Release) Settle() {
	for _, w := range r.variations() {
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
