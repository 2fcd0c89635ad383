package manifest

import (
	"encoding/json"
	"math/big"
	"strconv"

	"gopkg.in/yaml.v3"
)

// keepDigits restores the integers beyond 64 bits, which the YAML reader rounds to floats.
func keepDigits(document []byte, value Value) Value {
	var root yaml.Node
	if !hasLongNumber(document) || yaml.Unmarshal(document, &root) != nil || len(root.Content) == 0 {
		return value
	}
	return restoreDigits(root.Content[0], value)
}

func hasLongNumber(document []byte) bool {
	run := 0
	for _, char := range document {
		if char < '0' || char > '9' {
			run = 0
			continue
		}
		run++
		if run == len("9223372036854775808") {
			return true
		}
	}
	return false
}

func restoreDigits(node *yaml.Node, value Value) Value {
	if node.Alias != nil {
		node = node.Alias
	}
	switch value := value.(type) {
	case json.Number:
		if exact, isInteger := new(big.Int).SetString(node.Value, 10); isInteger && !exact.IsInt64() {
			written, _ := strconv.ParseFloat(node.Value, 64)
			if read, _ := value.Float64(); read == written {
				return json.Number(exact.String())
			}
		}
	case []Value:
		for i := range min(len(value), len(node.Content)) {
			value[i] = restoreDigits(node.Content[i], value[i])
		}
	case map[string]Value:
		if node.Kind == yaml.SequenceNode { // the maps of a merge
			for _, merged := range node.Content {
				restoreDigits(merged, value)
			}
			break
		}
		for i := 0; i+1 < len(node.Content); i += 2 {
			key, child := node.Content[i].Value, node.Content[i+1]
			if field, present := value[key]; present {
				value[key] = restoreDigits(child, field)
			} else if key == "<<" {
				restoreDigits(child, value)
			}
		}
	}
	return value
}
