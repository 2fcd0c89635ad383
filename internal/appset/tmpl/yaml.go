package tmpl

import (
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"sigs.k8s.io/yaml"
)

// YAMLToJSON converts the first document of rendered text as Argo CD does, unless its aliases expand past MaxValue.
func YAMLToJSON(text string) ([]byte, error) {
	if err := checkAliases(text); err != nil {
		return nil, err
	}
	return yaml.YAMLToJSON([]byte(text))
}

// checkAliases measures the data while repeated strings are still shared. The parser only counts nodes.
func checkAliases(text string) error {
	if !strings.Contains(text, "*") || !strings.Contains(text, "&") {
		return nil
	}
	var value any
	if err := yamlv2.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	_, err := sizeOf(value)
	return err
}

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
