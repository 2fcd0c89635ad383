package expand

import (
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/argocd"
)

// asSecrets gives every cluster the label that makes a Secret a cluster's, which selectors and templates can see.
func asSecrets(clusters []Cluster) []Cluster {
	clusters = slices.Clone(clusters)
	for i, cluster := range clusters {
		clusters[i].Labels = map[string]string{argocd.SecretTypeLabel: "cluster"}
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
		r.warn("%s: no cluster registry was given, so only %s is known; pass --clusters FILE or --fleet DIR",
			at, argocd.InClusterName)
	}
	selected := map[string]Cluster{}
	for _, cluster := range r.Clusters {
		if !selector.matches(cluster.Labels) {
			continue
		}
		if _, repeated := selected[cluster.Name]; repeated {
			r.warn("%s: several clusters are named %q; Argo CD keeps any one of them, and here it is the last",
				at, cluster.Name)
		}
		selected[cluster.Name] = cluster
	}
	addLocal := len(selector) == 0
	for _, name := range slices.Sorted(maps.Keys(selected)) {
		rows = append(rows, r.clusterRow(selected[name]))
		addLocal = addLocal && selected[name].Server != argocd.InClusterServer
	}
	if addLocal {
		rows = append(rows, r.clusterRow(Cluster{Name: argocd.InClusterName, Server: argocd.InClusterServer}))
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
	if labels := as[object](spec["matchLabels"]); labels[argocd.SecretTypeLabel] != nil {
		labels = maps.Clone(labels)
		labels[argocd.SecretTypeLabel] = "cluster"
		spec = maps.Clone(spec)
		spec["matchLabels"] = labels
	}
	parsed, err := parseSelector(spec)
	if err != nil {
		return nil, err
	}
	return parsed, parsed.checkLabelValues()
}

func (r *run) clusterRow(cluster Cluster) row {
	values := params{
		"name":           cluster.Name,
		"nameNormalized": tmpl.Normalize(cluster.Name),
		"server":         cluster.Server,
		"project":        cluster.Project,
	}
	metadata := params{}
	if len(cluster.Labels) > 0 {
		metadata["labels"] = cluster.Labels
	}
	if len(cluster.Annotations) > 0 {
		metadata["annotations"] = cluster.Annotations
	}
	if len(metadata) > 0 {
		values["metadata"] = metadata
	}
	if !r.goTemplate {
		values = flatParams(values)
	}
	return row{values, "cluster " + cluster.Name}
}
