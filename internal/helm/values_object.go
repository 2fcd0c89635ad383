package helm

import (
	"encoding/json"
	"slices"

	"sigs.k8s.io/yaml"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// valuesText converts a valuesObject as Argo CD does. Where that fails, Argo CD goes on without any of it.
func valuesText(address chartAddress, object json.RawMessage) ([]byte, error) {
	text, err := yaml.JSONToYAML(object)
	if err == nil {
		return text, nil
	}
	var values manifest.Value
	if err := json.Unmarshal(object, &values); err != nil {
		return nil, err
	}
	return nil, newFinding(BadSource, "%s: Argo CD drops all of valuesObject, since `%s` holds what YAML cannot read",
		address, unreadableField(values, nil)).
		WithHint("Remove the character, such as U+007F, or escape it in the `values` string.\n" +
			"For a `helm` block, `fleetgen init --upgrade` brings a template that does so.")
}

// unreadableField descends as long as a single field fails to convert.
func unreadableField(value manifest.Value, path fieldpath.Path) fieldpath.Path {
	fields := manifest.MapAt(value)
	for _, key := range manifest.Keys(fields) {
		data, _ := json.Marshal(map[string]manifest.Value{key: fields[key]}) // it came from JSON
		if _, err := yaml.JSONToYAML(data); err != nil {
			return unreadableField(fields[key], append(slices.Clone(path), fieldpath.Step{Key: key}))
		}
	}
	return path
}
