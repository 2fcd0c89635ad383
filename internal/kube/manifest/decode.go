package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

func (t text) decode(aliases *aliasBudget) (Value, error) {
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

// explain restates an error of the YAML libraries with the file's line and without values.
func (t text) explain(err error) error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), t.line
	if found := regexp.MustCompile(`^(?:unmarshal errors:\s+)?line (\d+): (.*)`).FindStringSubmatch(message); found != nil {
		within, _ := strconv.Atoi(found[1])
		message, line = found[2], t.before+within
	}
	switch {
	case strings.Contains(message, "max depth"):
		return tooDeep(line)
	case strings.Contains(message, "map key"):
		message = "a key is not text; quote a value that starts with {{"
	case strings.HasPrefix(message, "unknown anchor"):
		message = "an alias names no anchor; quote a value that starts with *"
	case strings.HasPrefix(message, "cannot decode"):
		message = "a value does not fit its !!tag"
	case strings.HasPrefix(message, "json: unsupported value"):
		message = "Kubernetes has no .inf or .nan; quote the value"
	}
	return SyntaxError{line, message + t.slipNear(line)}
}

// slipNear names what is hard to see on a line or those beside it, where the parser's words do not.
func (t text) slipNear(line int) (slip string) {
	number := t.before
	for content := range bytes.Lines(t.data) {
		switch number++; {
		case number < line-1 || number > line+1:
		case bytes.HasPrefix(bytes.TrimLeft(content, " "), []byte("\t")):
			slip = fmt.Sprintf("; line %d is indented with a tab, and YAML needs spaces", number)
		case bytes.Contains(content, []byte("\u00a0")):
			slip = fmt.Sprintf("; line %d has a no-break space", number)
		case bytes.HasPrefix(content, []byte("```")):
			slip = "; remove the Markdown fence"
		case regexp.MustCompile(`[:-] +\{+[^{}:,]+\}+[^\s,\]}]`).Match(content):
			slip = fmt.Sprintf("; line %d has a value that starts with {, and needs quotes", number)
		}
	}
	return slip
}
