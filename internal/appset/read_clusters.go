package appset

import (
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
)

const saveHint = "Save them with `kubectl get secrets -n argocd -l " + argocd.SecretTypeLabel + "=cluster -o yaml`."

// readClusters reads the cluster Secrets in Argo CD's namespace. If that is not given, it is
// inferred from where the Secrets and the sets are.
func readClusters(r *input.Reader, paths []string, namespace string, sets []expand.Set) ([]expand.Cluster, error) {
	documents, err := r.Documents(paths, "Secret")
	if err != nil {
		return nil, err
	}
	var secrets []secret
	all := input.Unwrap(documents)
	hasSecrets := false
	for _, item := range all {
		if object, _ := manifest.ObjectOf(item.Value); object.ID.Kind == "Secret" && object.ID.Group == "" {
			hasSecrets = true
			if manifest.At(object.Fields, "metadata", "labels", argocd.SecretTypeLabel) == "cluster" {
				secrets = append(secrets, secret{item, object.ID})
			}
		}
	}
	// An empty List is what kubectl saves for no clusters; an empty file is what it leaves when it fails.
	isEmptyList := len(documents) > 0 && len(all) == 0
	if !hasSecrets && !isEmptyList {
		return nil, problem.In("", "--clusters %s holds no Secrets", spell(paths)).WithHint(saveHint)
	}
	if len(secrets) == 0 && !isEmptyList {
		unlabelled := problem.In("", "no Secret in %s has the label %s: cluster", spell(paths), argocd.SecretTypeLabel)
		r.Warnings = append(r.Warnings, unlabelled)
	}
	if namespace == "" {
		namespace, err = inferNamespace(secrets, sets)
		if err != nil {
			return nil, err
		}
	}
	var clusters []expand.Cluster
	var faults problem.List
	for _, secret := range secrets {
		if secret.id.Namespace != "" && secret.id.Namespace != namespace {
			elsewhere := secret.Problem("passed over %s: Argo CD reads only its own namespace, taken to be %s",
				secret.id, namespace)
			r.Warnings = append(r.Warnings, elsewhere.WithHint("If it runs elsewhere, pass --argocd-namespace."))
			continue
		}
		cluster, err := secret.cluster(&r.Warnings)
		clusters = append(clusters, cluster)
		faults = append(faults, problem.From(err)...)
	}
	return clusters, faults.Err()
}

func inferNamespace(secrets []secret, sets []expand.Set) (string, error) {
	ofSecrets, ofSets := map[string]bool{}, map[string]bool{}
	for _, secret := range secrets {
		ofSecrets[secret.id.Namespace] = true
	}
	delete(ofSecrets, "")
	for _, set := range sets {
		namespace := manifest.TextAt(set.Fields, "metadata", "namespace")
		ofSets[namespace] = true
	}
	all := slices.Sorted(maps.Keys(ofSecrets))
	shared := slices.DeleteFunc(slices.Clone(all), func(namespace string) bool { return !ofSets[namespace] })
	switch {
	case len(shared) == 1:
		return shared[0], nil
	case len(all) == 0 || ofSecrets[argocd.DefaultNamespace] || ofSets[argocd.DefaultNamespace]:
		return argocd.DefaultNamespace, nil
	case len(all) == 1:
		return all[0], nil
	}
	return "", problem.In("", "the cluster Secrets are in several namespaces: %s", strings.Join(all, ", ")).
		WithHint("Argo CD reads only its own. Name it with --argocd-namespace.")
}

func spell(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = problem.Path(path)
	}
	return strings.Join(names, ", ")
}
