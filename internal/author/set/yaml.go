package set

import (
	"encoding/json"
	"strings"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/kube/manifest"
)

// yamlScalars lists the values of a YAML file in order, without its keys.
func yamlScalars(text string) (scalars []*yaml.Node) {
	var visit func(node *yaml.Node)
	visit = func(node *yaml.Node) {
		if node.Kind == yaml.ScalarNode {
			scalars = append(scalars, node)
		}
		for i, child := range node.Content {
			if node.Kind != yaml.MappingNode || i%2 == 1 {
				visit(child)
			}
		}
	}
	for _, document := range manifest.ParseNodes([]byte(text)) {
		visit(document)
	}
	return scalars
}

// replaceScalar changes a scalar that is written on one line and without escapes, and nothing around it.
func replaceScalar(text string, node *yaml.Node, value manifest.Value) (string, bool) {
	quote := map[yaml.Style]string{yaml.SingleQuotedStyle: "'", yaml.DoubleQuotedStyle: `"`}[node.Style]
	lines := strings.SplitAfter(text, "\n")
	if node.Line > len(lines) {
		return "", false
	}
	line := []rune(lines[node.Line-1])
	start := min(node.Column-1, len(line))
	rest, found := strings.CutPrefix(string(line[start:]), quote+node.Value+quote)
	if !found || node.Value == "" && quote == "" {
		return "", false
	}
	lines[node.Line-1] = string(line[:start]) + spellScalar(value, quote) + rest
	return strings.Join(lines, ""), true
}

// spellScalar keeps the quotes that were there, where the text allows it. Else JSON's spelling is YAML's too.
func spellScalar(value manifest.Value, quote string) string {
	text, isText := value.(string)
	if !isText {
		return textOf(value)
	}
	isSimple := !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' || r > '~' || strings.ContainsRune(`'"\,[]{}`, r)
	})
	if isSimple && (quote != "" || string(manifest.AppendYAML(nil, text)) == text+"\n") {
		return quote + text + quote
	}
	quoted, _ := json.Marshal(text) // any string has a spelling
	return string(quoted)
}
