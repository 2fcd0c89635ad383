package secret

import (
	"regexp"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// Level says how much of a value is masked. A walk down an object carries it along.
type Level int

// The levels.
const (
	None              Level = iota // nothing, unless a Secret or an Application turns up inside
	withinApplication              // nothing, until its Helm settings
	withinValues                   // Helm values: what looks like a password
	namedPassword                  // a name and a value, where the name is a password's
	withinSecret                   // the data fields, at any depth
	keysOnly                       // the data of a Secret: its values, but not its keys
	Whole                          // all of it
)

// LevelOf is the level at the top of an object.
func LevelOf(id manifest.ID) Level {
	if id.Kind == "Secret" {
		return withinSecret
	}
	return None
}

// At raises the level by what the value turns out to be.
func (l Level) At(value manifest.Value) Level {
	_, isMap := value.(map[string]manifest.Value)
	text, _ := value.(string)
	switch {
	case l == keysOnly && !isMap && value != nil, InText(text), l == withinValues && passwordInText(text):
		return Whole
	case l < withinSecret && Is(value):
		return withinSecret
	case l == None && isApplication(value):
		return withinApplication
	case l == withinValues && IsPasswordKey(manifest.TextAt(value, "name")):
		return namedPassword
	}
	return l
}

// Field is the level of a map's field.
func (l Level) Field(key string) Level {
	switch {
	case l == keysOnly, l == withinSecret && key == argocd.LastAppliedAnnotation:
		return Whole
	case l == withinSecret && isDataField(key):
		return keysOnly
	case l == withinApplication && (key == "helm" || key == argocd.LastAppliedAnnotation):
		return withinValues
	case l == withinValues && IsPasswordKey(key), l == namedPassword && key == "value":
		return keysOnly
	case l == namedPassword:
		return withinValues.Field(key)
	}
	return l
}

func isApplication(value manifest.Value) bool {
	kind := manifest.TextAt(value, "kind")
	return kind == "Application" || kind == "ApplicationSet"
}

func isDataField(key string) bool {
	return strings.EqualFold(key, "data") || strings.EqualFold(key, "stringData") || key == "binaryData"
}

// Is reports whether a value is a Secret, or a list of them.
// It goes by kind alone: an apiVersion that is missing or mistyped makes no value public.
func Is(value manifest.Value) bool {
	kind := manifest.TextAt(value, "kind")
	return strings.EqualFold(kind, "Secret") || kind == "SecretList"
}

var (
	secretKind = regexp.MustCompile(`\bkind[\\"' \t]*[:=].*\s*\b[Ss]ecret(List)?\b`)
	dataKey    = regexp.MustCompile(`(?i)data[\\"' \t]*[:={]`)
	stringData = regexp.MustCompile(`\bstringData[\\"' \t]*[:={]`)
)

// InText reports whether text, such as Helm values or a template, may spell out a Secret.
func InText(text string) bool {
	return strings.Contains(text, "stringData") && stringData.MatchString(text) ||
		strings.Contains(text, "kind") && secretKind.MatchString(text) && dataKey.MatchString(text)
}
