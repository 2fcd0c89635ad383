package expand

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"fleetgen/internal/kube/manifest"
)

// selector is a label selector that takes any values, which Kubernetes' own does not: post selectors compare URLs.
type selector []requirement

type requirement struct {
	key, operator string
	values        []string
}

func parseSelector(spec object) (parsed selector, err error) {
	labels := as[object](spec["matchLabels"])
	for _, key := range manifest.Keys(labels) {
		if value, present := labels[key].(string); present {
			parsed = append(parsed, requirement{key, "In", []string{value}})
		}
	}
	for _, item := range as[[]manifest.Value](spec["matchExpressions"]) {
		fields := as[object](item)
		parsed = append(parsed, requirement{
			key:      as[string](fields["key"]),
			operator: as[string](fields["operator"]),
			values:   stringsOf(fields["values"]),
		})
	}
	for _, one := range parsed {
		if err := one.check(); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

func (q requirement) check() error {
	if len(content.IsLabelKey(q.key)) > 0 {
		return fmt.Errorf("invalid key %q: a label key is up to 63 letters, digits, `-`, `_` and `.`, "+
			"after an optional `domain/`", q.key)
	}
	switch q.operator {
	case "In", "NotIn":
		if len(q.values) == 0 {
			return fmt.Errorf("%s: the operator %s needs `values`", q.key, q.operator)
		}
	case "Exists", "DoesNotExist":
		if len(q.values) > 0 {
			return fmt.Errorf("%s: the operator %s takes no `values`", q.key, q.operator)
		}
	default:
		return fmt.Errorf("%s: %q is not a valid operator; use In, NotIn, Exists or DoesNotExist", q.key, q.operator)
	}
	return nil
}

// checkLabelValues is the further rule for selectors that Kubernetes evaluates.
func (s selector) checkLabelValues() error {
	for _, one := range s {
		for _, value := range one.values {
			if len(content.IsLabelValue(value)) > 0 {
				return fmt.Errorf("%s: invalid value %q: a label value is up to 63 letters, digits, `-`, `_` and `.`",
					one.key, value)
			}
		}
	}
	return nil
}

func (s selector) matches(labels map[string]string) bool {
	for _, one := range s {
		value, found := labels[one.key]
		if len(one.values) > 0 {
			found = found && slices.Contains(one.values, value)
		}
		if found != (one.operator == "In" || one.operator == "Exists") {
			return false
		}
	}
	return true
}
