package manifest

import (
	"bytes"
	"encoding/json"
	"strings"

	"sigs.k8s.io/yaml"
)

func (t text) decode(aliases *aliasBudget) (Value, error) {
	if value, sure := readPlain(t.data); sure {
		return value, nil
	}
	return t.parse(aliases)
}

func (t text) parse(aliases *aliasBudget) (Value, error) {
	convert := yaml.YAMLToJSONStrict
	if t.lenient {
		convert = yaml.YAMLToJSON
	}
	if !t.isJSON && needsInspection(t.data) {
		if err := aliases.inspect(t); err != nil {
			return nil, err
		}
		// The strict reader takes a key that overrides a merged one for a repetition.
		if bytes.Contains(t.data, []byte("<<")) {
			convert = yaml.YAMLToJSON
		}
	}
	asJSON, err := convert(t.data)
	if err != nil {
		if !t.isJSON || strings.Contains(err.Error(), "already set") {
			return nil, t.explain(err)
		}
		asJSON = t.data // JSON that is no YAML, such as an escaped surrogate pair
	}
	var value Value
	decoder := json.NewDecoder(bytes.NewReader(asJSON))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil || deeperThan(MaxDepth, value) {
		return nil, tooDeep(t.line)
	}
	return keepDigits(t.data, value), nil
}
