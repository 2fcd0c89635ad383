package diff

import (
	"bytes"
	"slices"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// compareText compares what is no object in a file.
func compareText(before, after side) (object Object, differs bool) {
	object.Action = actionOf(before.text != nil, after.text != nil)
	if (before.text == nil) == (after.text == nil) && bytes.Equal(before.text, after.text) {
		return object, false
	}
	old, updated := manifest.Value(string(before.text)), manifest.Value(string(after.text))
	var at place
	switch {
	case before.isLoneSecret() && after.isLoneSecret():
		// It lacks an apiVersion, but as data its keys can be shown.
		old, updated = before.lone(), after.lone()
	case !manifest.IsText(before.text) || !manifest.IsText(after.text):
		at.secrecy = secret.Whole
		object.Note = "the file is not UTF-8 text, so its content is not shown"
	case before.holdsSecret() || after.holdsSecret():
		at.secrecy = secret.Whole
		object.Note = "the file seems to hold a Secret, so its content is not shown"
	}
	switch object.Action {
	case Added:
		object.Value, object.Masked = at.secrecy.Mask(updated)
	case Removed:
		object.Value, object.Masked = at.secrecy.Mask(old)
	default:
		object.Fields = at.compare(old, updated)
		return object, len(object.Fields) > 0
	}
	return object, true
}

func (s side) lone() manifest.Value {
	if len(s.others) != 1 {
		return nil
	}
	return s.others[0]
}

// isLoneSecret also holds for a side that is absent.
func (s side) isLoneSecret() bool { return s.text == nil || secret.Is(s.lone()) }

func (s side) holdsSecret() bool {
	_, masked := secret.None.Mask(s.others)
	// A Secret that loses its kind is text on one side and an object on the other.
	return masked || secret.InText(string(s.text)) ||
		slices.ContainsFunc(s.objects, func(object manifest.Object) bool { return secret.Is(object.Fields) })
}
