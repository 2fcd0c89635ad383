package custom

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
	"fleetgen/internal/kube/violation"
)

// Dropped is the message for a field that pruning removes.
const Dropped = "is not in the CRD, so the server drops it or refuses the object"

// evaluationWords are what CEL and its validator say of a rule that ends in an error.
const evaluationWords = "no such key overload evaluating rule call arguments did not match a supported operator " +
	"function or macro signature for validation failed due to running out of cost budget further rules will be run " +
	"operation cancelled actual limit exceeded exceeds index bounds division by zero type conversion error from"

var (
	// The schema's validator begins with the field, and ends some messages with the value.
	aboutField = regexp.MustCompile(`(?s)^.*? in body (.*)$`)
	aboutType  = regexp.MustCompile(`^must be of type [^:]*`)
	// For allOf, anyOf, oneOf and not, the field is only in the message.
	aboutAlternatives = regexp.MustCompile(`^"(.*)" (must (?:not )?validate .*)$`)
	// So it is for a fraction in place of an integer.
	aboutFraction = regexp.MustCompile(`^Checked value (must be of type \w+) \(default format\) in (.*)$`)
)

// restate words a fault without its value, which may be secret: a chart can put a password in any field.
func restate(fault *field.Error, object manifest.Object) violation.Violation {
	path, message := fault.Field, fault.Detail
	if match := aboutField.FindStringSubmatch(message); match != nil {
		message = cmp.Or(aboutType.FindString(match[1]), match[1])
		if rest, found := strings.CutPrefix(message, "should "); found {
			message = "must " + rest
		}
	} else if match := aboutAlternatives.FindStringSubmatch(message); match != nil {
		path, message = match[1], match[2]
	} else if match := aboutFraction.FindStringSubmatch(message); match != nil {
		path, message = match[2], match[1]
	}
	switch {
	case fault.Type == field.ErrorTypeRequired:
		message = "is required"
	case fault.Type == field.ErrorTypeDuplicate:
		message = "repeats an earlier entry, or its key"
	case fault.Type == field.ErrorTypeNotSupported:
		message = "must be one of " + strings.TrimPrefix(message, "supported values: ")
	case !strings.HasPrefix(message, "must ") && !strings.HasPrefix(message, "may "):
		message = "is invalid: " + message
	}
	return violation.Violation{Field: violation.PathOf(path, object.Fields), Message: oneLine(message)}
}

// brokenRule filters a message that was computed, since that may quote the object.
func (s *Schema) brokenRule(fault *field.Error, object manifest.Object) violation.Violation {
	message := fault.Detail
	if !s.fixedMessages[message] {
		message = secret.Filter(message, &s.ruleWords)
	}
	message = strings.TrimSuffix("breaks a rule of its CRD: "+strings.TrimPrefix(message, "failed rule: "), ": ")
	return violation.Violation{Field: violation.PathOf(fault.Field, object.Fields), Message: oneLine(message)}
}

func (s *Schema) droppedField(path fieldpath.Path) violation.Violation {
	dropped := violation.Violation{Field: path, Message: Dropped}
	if meant, found := problem.Typo(path[len(path)-1].Key, s.fieldsAt(path[:len(path)-1])); found {
		dropped.Remedy = fmt.Sprintf("Did you mean `%s`?", meant)
	}
	return dropped
}

func (s *Schema) fieldsAt(path fieldpath.Path) []string {
	node := s.structure
	for _, step := range path {
		property, declared := node.Properties[step.Key]
		switch {
		case step.Kind == fieldpath.Index:
			node = node.Items
		case declared:
			node = &property
		case node.AdditionalProperties != nil:
			node = node.AdditionalProperties.Structural
		default:
			node = nil
		}
		if node == nil {
			return nil
		}
	}
	return slices.Sorted(maps.Keys(node.Properties))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// inOrder undoes the order of the maps that the libraries walk.
func inOrder(found []violation.Violation) []violation.Violation {
	compare := func(a, b violation.Violation) int {
		return cmp.Or(cmp.Compare(a.Field.String(), b.Field.String()), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(found, compare)
	return slices.CompactFunc(found, func(a, b violation.Violation) bool { return compare(a, b) == 0 })
}
