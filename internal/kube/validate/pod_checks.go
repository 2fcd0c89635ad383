package validate

import (
	"reflect"
	"strings"
)

func optionalAtLeast[N integer](at *place, value *N, least N) {
	if value != nil {
		atLeast(at, *value, least)
	}
}

func optionalBetween[N integer](at *place, value *N, least, most N) {
	if value != nil {
		between(at, *value, least, most)
	}
}

func atMostEntries(at *place, count, most int) {
	if count > most {
		at.refuse("has %d entries, but may have at most %d", count, most)
	}
}

// choicesOf lists the pointer fields of a struct in which they exclude each other, such as a probe's handlers.
func choicesOf[T any](union *T) (choices []choice) {
	for field, value := range reflect.ValueOf(union).Elem().Fields() {
		if value.Kind() == reflect.Pointer {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			choices = append(choices, choice{name, !value.IsNil()})
		}
	}
	return choices
}

// excludes reports two fields of one parent that are both set, and cannot be.
func excludes(parent *place, name, other string) {
	atMostOne(parent, choice{other, true}, choice{name, true})
}

// forbiddenBy reports a field that another's value rules out. The condition reads like "type is Recreate".
func forbiddenBy(at, other *place, condition string) {
	at.conflict(other, "cannot be set when %s", condition)
	at.remedy("Remove it. If it is inherited, set it to null.")
}
