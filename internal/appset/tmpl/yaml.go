package tmpl

import (
	"errors"
	"strings"

	"fleetgen/internal/kube/manifest"

	"sigs.k8s.io/yaml"
)

// YAMLToJSON converts the first document of rendered text as Argo CD does, unless its aliases expand past MaxValue.
func YAMLToJSON(text string) ([]byte, error) {
	if err := checkAliases(text); err != nil {
		return nil, err
	}
	return yaml.YAMLToJSON([]byte(text))
}

// checkAliases makes a runaway of aliases that stand for too much. Argo CD's parser only counts their nodes.
func checkAliases(text string) error {
	err := manifest.CheckAliases([]byte(text), MaxValue)
	if syntax, _ := errors.AsType[manifest.SyntaxError](err); syntax.Fault == manifest.OverLimit {
		return tooLarge()
	}
	return err
}

// toYAML and fromYAML use Argo CD's library and not package manifest, so that templates get the same text and types.
func toYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}

func fromYAML[T any](text string) (value T, err error) {
	if err := checkAliases(text); err != nil {
		return value, err
	}
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}
