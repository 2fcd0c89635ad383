package expand

import (
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/appset/tmpl"
)

const (
	secretTypeLabel = "argocd.argoproj.io/secret-type"
	localName       = "in-cluster"
	localServer     = "https://kubernetes.default.svc"
)

// asSecrets gives every cluster the label that makes a Secret a cluster's, which selectors and templates can see.
func asSecrets(clusters []Cluster) []Cluster {
	clusters = slices.Clone(clusters)
	for i, cluster := range clusters {
		clusters[i].Labels = map[string]string{secretTypeLabel: "cluster"}
		maps.Copy(clusters[i].Labels, cluster.Labels)
	}
	return clusters
}

func (r *run) clusters(at string, spec object) (rows []row, err error) {
	selector, err := clusterSelector(as[object](spec["selector"]))
	if err != nil {
		return nil, fmt.Errorf("selector: %w", err)
	}
	r.readsRegistry = true
	if !r.HasRegistry {
		r.info.LacksRegistry = true
		r.warn("%s: no cluster registry was given, so only %s is known; pass --clusters FILE or --fleet DIR", at, localName)
	}
	selected := map[string]Cluster{}
	for _, cluster := range r.Clusters {
		if !selector.matches(cluster.Labels) {
			continue
		}
		if _, repeated := selected[cluster.Name]; repeated {
			r.warn("%s: several clusters are named %q; Argo CD keeps any one of them, and here it is the last", at, cluster.Name)
		}
		selected[cluster.Name] = cluster
	}
	addLocal := len(selector) == 0
	for _, name := range slices.Sorted(maps.Keys(selected)) {
		rows = append(rows, r.clusterRow(selected[name]))
		addLocal = addLocal && selected[name].Server != localServer
	}
	if addLocal {
		rows = append(rows, r.clusterRow(Cluster{Name: localName, Server: localServer}))
	}
	var all []params
	for _, one := range rows {
		if err := r.addValues(spec, one); err != nil {
			return nil, err
		}
		all = append(all, one.params)
	}
	if as[bool](spec["flatList"]) {
		return []row{{params{"clusters": all}, "the flat list of clusters"}}, nil
	}
	return rows, nil
}

func clusterSelector(spec object) (selector, error) {
	// Argo CD adds the label by overwriting whatever value was asked for.
	if labels := as[object](spec["matchLabels"]); labels[secretTypeLabel] != nil {
		spec, labels = maps.Clone(spec), maps.Clone(labels)
		spec["matchLabels"], labels[secretTypeLabel] = labels, "cluster"
	}
	parsed, err := parseSelector(spec)
	if err != nil {
		return nil, err
	}
	return parsed, parsed.checkLabelValues()
}

func (r *run) clusterRow(cluster Cluster) row {
	values := params{"name": cluster.Name, "nameNormalized": tmpl.Normalize(cluster.Name), "server": cluster.Server, "project": cluster.Project}
	metadata := params{}
	for name, entries := range map[string]map[string]string{"labels": cluster.Labels, "annotations": cluster.Annotations} {
		if len(entries) > 0 {
			metadata[name] = entries
		}
	}
	if len(metadata) > 0 {
		values["metadata"] = metadata
	}
	if !r.goTemplate {
		values = flatParams(values)
	}
	return row{values, "cluster " + cluster.Name}
}
