package charts

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/fleet"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// A shorter value turns up inside a Secret's text by chance, so it counts only if it is all of that text.
const minContained = 6

// secretTexts are the decoded values of the Secrets that one leaf's charts render.
type secretTexts []string

func secretsOf(results []fleet.Installation) map[string]secretTexts {
	byLeaf := map[string]secretTexts{}
	for _, result := range results {
		for _, release := range result.Releases {
			for _, object := range release.Objects {
				if secret.Is(object.Fields) {
					byLeaf[result.Leaf] = append(byLeaf[result.Leaf], textsIn(object)...)
				}
			}
		}
	}
	return byLeaf
}

func textsIn(object manifest.Object) (texts secretTexts) {
	for _, section := range []string{"data", "stringData"} {
		entries, _ := object.Fields[section].(map[string]manifest.Value)
		for _, value := range entries {
			text := fmt.Sprint(value)
			texts = append(texts, text)
			if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
				texts = append(texts, string(decoded))
			}
		}
	}
	return texts
}

// MaskValues masks, in the Applications of a comparison, the Helm values that the charts put into Secrets.
func (w Workloads) MaskValues(result *diff.Result) {
	for i := range result.Objects {
		object := &result.Objects[i]
		texts := w.secrets[object.Owner]
		if len(texts) == 0 || !argocd.IsApplication(object.ID) {
			continue
		}
		object.Masked = texts.maskIn(&object.Value, false) || object.Masked
		for j := range object.Fields {
			field := &object.Fields[j]
			inValues := strings.Contains(field.Path.String(), ".helm.")
			oldMasked := texts.maskIn(&field.Old, inValues)
			newMasked := texts.maskIn(&field.New, inValues)
			if oldMasked || newMasked {
				field.Masked = true
				field.Dangers = nil // a downgrade names both values
			}
		}
	}
}

// maskIn replaces a value with a copy that is masked below each `helm`.
func (s secretTexts) maskIn(value *manifest.Value, inValues bool) (masked bool) {
	switch content := (*value).(type) {
	case nil, bool:
	case map[string]manifest.Value:
		fields := make(map[string]manifest.Value, len(content))
		for key, field := range content {
			masked = s.maskIn(&field, inValues || key == "helm") || masked
			fields[key] = field
		}
		*value = fields
	case []manifest.Value:
		entries := slices.Clone(content)
		for i := range entries {
			masked = s.maskIn(&entries[i], inValues) || masked
		}
		*value = entries
	default:
		if masked = inValues && s.hold(fmt.Sprint(content)); masked {
			*value = secret.Hidden
		}
	}
	return masked
}

// hold reports whether a value, or one of the values that it spells out as YAML, is in a Secret.
func (s secretTexts) hold(value string) bool {
	value = strings.TrimSpace(value)
	contains := func(text string) bool {
		return strings.TrimSpace(text) == value || len(value) >= minContained && strings.Contains(text, value)
	}
	if value != "" && slices.ContainsFunc(s, contains) {
		return true
	}
	documents, _ := manifest.ReadLeniently([]byte(value))
	return slices.ContainsFunc(documents, func(document manifest.Document) bool {
		_, isMap := document.Value.(map[string]manifest.Value)
		return isMap && s.maskIn(&document.Value, true)
	})
}
