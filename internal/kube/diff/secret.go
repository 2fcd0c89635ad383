package diff

import (
	"regexp"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// The stand-ins for a secret value, and for the one that replaces it.
const (
	Hidden        = "(hidden)"
	HiddenChanged = "(hidden, changed)"
)

// secrecy says how much of a value may be shown.
type secrecy int

const (
	open         secrecy = iota
	withinSecret         // open, but for data at any depth
	keysOnly             // the data of a Secret
	hidden
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

func secrecyOf(id manifest.ID) secrecy {
	if id.Kind == "Secret" {
		return withinSecret
	}
	return open
}

// isSecret goes by kind alone: an apiVersion that is missing or mistyped makes no value public.
func isSecret(value manifest.Value) bool {
	kind := manifest.TextAt(value, "kind")
	return strings.EqualFold(kind, "Secret") || kind == "SecretList"
}

// at tightens s by what the value turns out to be.
func (s secrecy) at(value manifest.Value) secrecy {
	_, isMap := value.(map[string]manifest.Value)
	text, _ := value.(string)
	switch {
	case s == keysOnly && !isMap && value != nil, looksSecret(text):
		return hidden
	case s == open && isSecret(value):
		return withinSecret
	}
	return s
}

func (s secrecy) field(key string) secrecy {
	switch {
	case s == keysOnly, s == withinSecret && key == lastApplied:
		return hidden
	case s == withinSecret && (strings.EqualFold(key, "data") || strings.EqualFold(key, "stringData") || key == "binaryData"):
		return keysOnly
	}
	return s
}

// mask copies a value, with stand-ins for what is secret.
func (s secrecy) mask(value manifest.Value) (shown manifest.Value, masked bool) {
	if s = s.at(value); s == hidden {
		return Hidden, true
	}
	child := func(s secrecy, value manifest.Value) manifest.Value {
		shown, childMasked := s.mask(value)
		masked = masked || childMasked
		return shown
	}
	switch value := value.(type) {
	case map[string]manifest.Value:
		fields := make(map[string]manifest.Value, len(value))
		for key, field := range value {
			fields[key] = child(s.field(key), field)
		}
		return fields, masked
	case []manifest.Value:
		entries := make([]manifest.Value, len(value))
		for i, entry := range value {
			entries[i] = child(s, entry)
		}
		return entries, masked
	}
	return value, false
}

var (
	secretKind = regexp.MustCompile(`\bkind[\\"' \t]*[:=].*\s*\b[Ss]ecret(List)?\b`)
	dataKey    = regexp.MustCompile(`(?i)data[\\"' \t]*[:={]`)
	stringData = regexp.MustCompile(`\bstringData[\\"' \t]*[:={]`)
)

// looksSecret reports whether text, such as Helm values or a template, may spell out a Secret.
func looksSecret(text string) bool {
	return strings.Contains(text, "stringData") && stringData.MatchString(text) ||
		strings.Contains(text, "kind") && secretKind.MatchString(text) && dataKey.MatchString(text)
}
