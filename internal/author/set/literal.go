package set

import (
	"encoding/json"
	"regexp"
	"strings"

	"fleetgen/internal/inspect/imagetag"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/edit"
)

var binarySize = regexp.MustCompile(`^(0|[1-9][0-9]*)([KMGT])i$`)

func pklValue(value manifest.Value) edit.Value {
	switch value := value.(type) {
	case json.Number:
		return edit.Number(value)
	case bool:
		return edit.Bool(value)
	}
	return edit.String(textOf(value))
}

// partFor is what must replace a part of a field's old text, so that the field has its new text.
func partFor(part, old, want string) (string, bool) {
	for at := strings.LastIndex(old, part); at >= 0 && (part != "" || old == ""); {
		rest, hasPrefix := strings.CutPrefix(want, old[:at])
		if middle, hasSuffix := strings.CutSuffix(rest, old[at+len(part):]); hasPrefix && hasSuffix {
			return middle, true
		}
		if at == 0 {
			break
		}
		at = strings.LastIndex(old[:at+len(part)-1], part)
	}
	return "", false
}

// replacement is the literal that gives the target its value, in place of one that gave it old.
func (q Request) replacement(m member, old manifest.Value, t target) (edit.Value, bool) {
	text, isConstant := m.constant()
	was, want := textOf(old), textOf(t.want)
	switch size := binarySize.FindStringSubmatch(want); {
	case !m.isLiteral():
		return edit.Value{}, false
	case q.isImage() && m.steps()[0].Name == "imageTags" && m.Name == q.repository:
		return edit.String(q.tag), true
	case isConstant && text == was, m.code() == was:
		return pklValue(t.want), true
	case isConstant:
		part, fits := partFor(text, was, want)
		return edit.String(part), fits
	case sizeLiteral.MatchString(m.code()) && size != nil:
		return edit.Code(size[1] + "." + strings.ToLower(size[2]) + "ib"), true
	case plainLiteral.MatchString(m.code()):
		part, fits := partFor(m.code(), was, want)
		if part == "true" || part == "false" {
			return edit.Bool(part == "true"), fits
		}
		return edit.Number(json.Number(part)), fits && jsonNumber.MatchString(part)
	case q.isImage():
		// The name keeps its interpolations. [Image] has let no character into the version that means anything to Pkl.
		oldVersion := was[len(imagetag.Name(was)):]
		name, hasVersion := strings.CutSuffix(m.code(), oldVersion+`"`)
		return edit.Code(name + want[len(q.repository):] + `"`), hasVersion && oldVersion != ""
	}
	return edit.Value{}, false
}
