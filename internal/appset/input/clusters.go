package input

import (
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/appset"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
)

const (
	typeLabel      = "argocd.argoproj.io/secret-type"
	usualNamespace = "argocd"
	saveHint       = "Save them with `kubectl get secrets -n argocd -l " + typeLabel + "=cluster -o yaml`."
)

// Clusters reads the cluster Secrets in Argo CD's namespace. If that is not given, it is
// inferred from where the Secrets and the sets are.
func Clusters(r *input.Reader, paths []string, namespace string, sets []appset.Set) ([]appset.Cluster, error) {
	documents, err := r.Documents(paths, "Secret")
	if err != nil {
		return nil, err
	}
	var secrets []secret
	all, hasSecrets := input.Unwrap(documents), false
	for _, item := range all {
		if object, _ := manifest.ObjectOf(item.Value); object.ID.Kind == "Secret" && object.ID.Group == "" {
			hasSecrets = true
			if manifest.At(object.Fields, "metadata", "labels", typeLabel) == "cluster" {
				secrets = append(secrets, secret{item, object.ID})
			}
		}
	}
	// An empty List is what kubectl saves for no clusters; an empty file is what it leaves when it fails.
	if isEmptyList := len(documents) > 0 && len(all) == 0; !hasSecrets && !isEmptyList {
		return nil, problem.In("", "--clusters %s holds no Secrets", spell(paths)).WithHint(saveHint)
	} else if len(secrets) == 0 && !isEmptyList {
		r.Warnings = append(r.Warnings, problem.In("", "no Secret in %s has the label %s: cluster", spell(paths), typeLabel))
	}
	if namespace == "" {
		if namespace, err = inferNamespace(secrets, sets); err != nil {
			return nil, err
		}
	}
	var clusters []appset.Cluster
	var faults problem.List
	for _, secret := range secrets {
		if secret.id.Namespace != "" && secret.id.Namespace != namespace {
			r.Warnings = append(r.Warnings, secret.Problem("passed over %s: Argo CD reads only its own namespace, taken to be %s", secret.id, namespace).
				WithHint("If it runs elsewhere, pass --argocd-namespace."))
			continue
		}
		cluster, err := secret.cluster(&r.Warnings)
		clusters, faults = append(clusters, cluster), append(faults, problem.From(err)...)
	}
	return clusters, faults.Err()
}

func inferNamespace(secrets []secret, sets []appset.Set) (string, error) {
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
	case len(all) == 0 || ofSecrets[usualNamespace] || ofSets[usualNamespace]:
		return usualNamespace, nil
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
