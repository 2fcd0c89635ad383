package validate

import (
	"maps"
	"slices"
	"strings"
)

type integer interface{ ~int | ~int32 | ~int64 }

func atLeast[N integer](at *place, value, least N) {
	if value < least {
		at.refuse("is %d, but must be at least %d", value, least)
	}
}

func between[N integer](at *place, value, least, most N) {
	if value < least || value > most {
		at.refuse("is %d, but must be from %d to %d", value, least, most)
	}
}

func portNumber(at *place, port int32) { between(at, port, 1, 65535) }

// oneOf checks an enumeration. List "" among the allowed values if the field may be left out.
func oneOf[S ~string](at *place, value S, allowed ...S) {
	if slices.Contains(allowed, value) {
		return
	}
	var words []string
	wrongCase := false
	for _, word := range allowed {
		if word != "" {
			words = append(words, string(word))
		}
		wrongCase = wrongCase || strings.EqualFold(string(word), string(value))
	}
	switch {
	case value == "":
		at.refuse("is required, and must be %s", alternatives(words))
	case wrongCase || !at.since(newestKnown+1): // a later release may add values
		at.refuse("is %s, but must be %s", quote(string(value)), alternatives(words))
	}
}

// optionalOneOf is [oneOf] for a field where absent and empty differ.
func optionalOneOf[S ~string](at *place, value *S, allowed ...S) {
	if value != nil {
		oneOf(at, *value, allowed...)
	}
}

func alternatives(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// choice is one of several fields that exclude each other.
type choice struct {
	name string
	set  bool
}

// atMostOne reports each choice that is set beside an earlier one, and returns whether any is set.
func atMostOne(at *place, choices ...choice) bool {
	first := ""
	for _, c := range choices {
		switch {
		case c.set && first == "":
			first = c.name
		case c.set:
			at.child(c.name).conflict(at.child(first), "cannot be set together with %s", first)
			at.remedy("Set one of the two to null.")
		}
	}
	return first != ""
}

func exactlyOne(at *place, choices ...choice) {
	if atMostOne(at, choices...) {
		return
	}
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = c.name
	}
	at.refuse("needs %s", alternatives(names))
}

// unique remembers where each key of a list was first seen.
type unique map[string]*place

func (u unique) add(at *place, key string) {
	if first, seen := u[key]; seen {
		at.conflict(first, "repeats %s, which must be unique", quote(key))
		return
	}
	u[key] = at
}

// sortedKeys keeps the order of violations the same on every run.
func sortedKeys[K ~string, V any](entries map[K]V) []K {
	return slices.Sorted(maps.Keys(entries))
}
