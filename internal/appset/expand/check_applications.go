package expand

import (
	"errors"
	"fmt"
	"strings"

	"fleetgen/internal/appset/application"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/manifest"
)

// checkApplications looks at a set's Applications together.
func (r *run) checkApplications(spec object, apps []generated) {
	if len(apps) == 0 && r.info.LacksRegistry {
		r.fail(errors.New("it generates nothing without a cluster registry; pass --clusters FILE or --fleet DIR"))
	}
	r.warnOfLeftovers(apps)
	if functions := r.engine.Unstable(); len(functions) > 0 {
		r.warn("the result can differ between runs, since templates use %s", join(functions))
	}
	rolling := manifest.At(spec, "strategy", "type") == "RollingSync"
	var warnings groups[string]
	for i, app := range apps {
		for _, warning := range app.warnings {
			warnings.add(warning, i)
		}
		if rolling && manifest.At(app.Fields, "spec", "syncPolicy", "automated") != nil {
			r.warn("a controller with progressive syncs enabled sets `automated.enabled: false` under RollingSync; " +
				"that is not shown here")
		}
	}
	for _, warning := range warnings.order {
		r.warn("%s: %s", apps[warnings.indexes[warning][0]].origin, warning)
	}
	r.checkNames(apps)
	if len(r.problems) == 0 {
		r.validate(apps)
	}
}

func (r *run) checkNames(apps []generated) {
	byName := make(map[string][]int, len(apps))
	for i, app := range apps {
		byName[app.ID.Name] = append(byName[app.ID.Name], i)
	}
	for i, app := range apps {
		if same := byName[app.ID.Name]; len(same) > 1 && same[0] == i {
			r.failf("duplicate name %q for %d Applications, and Argo CD withholds them all; "+
				"put a parameter that tells them apart in the name\nfrom %s\nand %s",
				app.ID.Name, len(same), app.origin, apps[same[1]].origin)
		}
	}
}

// validate fails where Argo CD would withhold an Application, since leaving it out would look like its removal.
func (r *run) validate(apps []generated) {
	objects := make([]manifest.Object, len(apps))
	for i, app := range apps {
		objects[i] = app.Object
	}
	for _, rejection := range application.Validate(objects, nil) {
		app := apps[rejection.Index]
		r.failf("%s: Application %s: %s", app.origin, app.ID.Name, rejection.Reason)
	}
	if !r.HasRegistry || len(r.problems) > 0 {
		return
	}
	clusters := []application.Cluster{}
	for _, cluster := range r.Clusters {
		clusters = append(clusters, application.Cluster{Name: cluster.Name, Server: cluster.Server})
	}
	var reasons groups[application.Reason]
	for _, rejection := range application.Validate(objects, clusters) {
		reasons.add(rejection.Reason, rejection.Index)
	}
	for _, reason := range reasons.order {
		indexes := reasons.indexes[reason]
		origin := apps[indexes[0]].origin
		message := fmt.Sprintf("%s: Argo CD would withhold %s: %s", origin, naming(apps, indexes), reason)
		// A registry given for other sets need not hold the clusters that this one lists itself.
		if r.AllowUnknownClusters || !r.readsRegistry && reason.UnknownCluster {
			r.warn("%s", message)
		} else {
			r.failf("%s\nCorrect the destination or the registry. "+
				"If the registry is partial, pass --allow-unknown-clusters.", message)
		}
	}
}

func (r *run) warnOfLeftovers(apps []generated) {
	var leftovers groups[tmpl.Leftover]
	for i, app := range apps {
		for _, leftover := range app.leftovers {
			leftovers.add(leftover, i)
		}
	}
	for _, leftover := range leftovers.order {
		indexes := leftovers.indexes[leftover]
		remedy := "no string parameter has that name"
		if leftover.Text == tmpl.NoValue {
			remedy = "`goTemplateOptions: [missingkey=error]` names the missing key"
		} else if inner := strings.TrimLeft(leftover.Text, "{- "); strings.HasPrefix(inner, ".") {
			remedy = "a Go template needs `goTemplate: true`"
		}
		r.warn("%s: %s is left in %s of %s; %s",
			apps[indexes[0]].origin, leftover.Text, leftover.Field, naming(apps, indexes), remedy)
	}
}

// groups holds the indexes of Applications by what is wrong with them, in the order of first sight.
type groups[K comparable] struct {
	order   []K
	indexes map[K][]int
}

func (t *groups[K]) add(key K, index int) {
	if t.indexes == nil {
		t.indexes = map[K][]int{}
	}
	if seen := t.indexes[key]; seen == nil {
		t.order = append(t.order, key)
	} else if seen[len(seen)-1] == index {
		return
	}
	t.indexes[key] = append(t.indexes[key], index)
}

func naming(apps []generated, indexes []int) string {
	if len(indexes) == 1 {
		return apps[indexes[0]].ID.Name
	}
	return fmt.Sprintf("%s and %d more", apps[indexes[0]].ID.Name, len(indexes)-1)
}
