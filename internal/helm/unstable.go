package helm

import (
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

const varyingValue = "(differs on every render)"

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
	const remedy = "Argo CD would never settle. " +
		"Set the value in the chart's values, or list the field in `ignoreDifferences`."
	variations := r.variations()
	for _, v := range variations {
		subject := v.object.ID.Kind + "/" + v.object.ID.Name
		if slices.ContainsFunc(variations, func(other variation) bool {
			return other.object.ID == v.object.ID && other.path.String() == "metadata.name"
		}) {
			subject = "a " + v.object.ID.Kind
		}
		ignored := func(rule ignore.Rule) bool { return v.ignoredBy(rule, r.Namespace) }
		switch {
		case v.object.Fields == nil:
			finding := newFinding(Unstable, "%s renders different objects each time", r.Chart)
			findings = append(findings, finding.WithHint("Argo CD would never settle."))
		case !argocd.IsHook(v.object) && !slices.ContainsFunc(app.IgnoreDifferences, ignored):
			finding := newFinding(Unstable, "%s renders %s of %s differently each time", r.Chart, v.path, subject)
			findings = append(findings, finding.WithHint(remedy))
		}
	}
	return findings
}

// Settle replaces the fields that differ on every render, so that a diff does not show them as changes.
func (r *Release) Settle() {
	for _, v := range r.variations() {
		if len(v.path) == 0 {
			continue
		}
		last := v.path[len(v.path)-1]
		parents, _ := v.path[:len(v.path)-1].Lookup(v.object.Fields)
		for _, parent := range parents {
			fields, isMap := parent.Value.(map[string]manifest.Value)
			entries, _ := parent.Value.([]manifest.Value)
			if isMap && last.Kind == fieldpath.Key {
				fields[last.Key] = varyingValue
			} else if last.Kind == fieldpath.Index && last.Index < len(entries) {
				entries[last.Index] = varyingValue
			}
		}
	}
}
