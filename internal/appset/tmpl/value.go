package tmpl

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// Value returns a copy with every string and map key rendered, and null map entries dropped.
// A row without keys renders nothing: the value itself is returned. Errors name the field.
func (e *Engine) Value(value manifest.Value, row Row) (manifest.Value, error) {
	if len(row) == 0 {
		return value, nil
	}
	return (&walk{engine: e, row: row, spent: e.newBudget()}).value(value)
}

// Generator renders a matrix's second child, such as {git: {...}, selector: {...}}, with a row of the first.
// It is Value, except that an entry of a generator's values that meets a missing key stays as it is,
// for the generator to render with its own rows.
func (e *Engine) Generator(child map[string]manifest.Value, row Row) (map[string]manifest.Value, error) {
	if len(row) == 0 {
		return child, nil
	}
	return (&walk{engine: e, row: row, spent: e.newBudget(), postponeValues: true}).fields(child)
}

// Values renders a generator's values with one of its rows.
// The entries do not see each other, and keys stay as they are.
func (e *Engine) Values(values map[string]string, row Row) (map[string]string, error) {
	rendered := make(map[string]string, len(values))
	spent := e.newBudget()
	for _, key := range sortedKeys(values) {
		text, err := e.render(values[key], row, spent, false)
		if err != nil {
			return nil, fmt.Errorf("values.%s: %w", key, err)
		}
		rendered[key] = text
	}
	return rendered, nil
}

// Parameter returns a copy of parsed data as templates see it: with float64 for numbers.
func Parameter(value manifest.Value) any {
	switch value := value.(type) {
	case json.Number:
		number, _ := value.Float64() // Out of range gives the nearest, an infinity.
		return number
	case map[string]manifest.Value:
		return copyMap(value, Parameter)
	case []manifest.Value:
		return copyList(value, Parameter)
	}
	return value
}

// walk renders one value with one row, on one budget.
type walk struct {
	engine         *Engine
	row            Row
	spent          *budget
	path           []string
	postponeValues bool
}

func (w *walk) value(value manifest.Value) (manifest.Value, error) {
	switch value := value.(type) {
	case string:
		return w.text(value, len(w.path) > 0 && w.isValues(w.path[:len(w.path)-1]))
	case map[string]manifest.Value:
		return w.fields(value)
	case []manifest.Value:
		list := make([]manifest.Value, len(value))
		for i, entry := range value {
			var err error
			if list[i], err = w.at(indexStep(i), entry); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return value, nil
}

// fields goes in key order, so that the error, and the winner among keys that render alike, is always the same.
func (w *walk) fields(fields map[string]manifest.Value) (map[string]manifest.Value, error) {
	rendered := make(map[string]manifest.Value, len(fields))
	for _, key := range sortedKeys(fields) {
		if fields[key] == nil {
			continue
		}
		value, err := w.at(key, fields[key])
		if err != nil {
			return nil, err
		}
		key, err = w.text(key, w.isValues(w.path))
		if err != nil {
			return nil, err
		}
		rendered[key] = value
	}
	return rendered, nil
}

func (w *walk) at(step string, value manifest.Value) (manifest.Value, error) {
	w.path = append(w.path, step)
	defer func() { w.path = w.path[:len(w.path)-1] }()
	return w.value(value)
}

// isValues reports whether a path leads to the values of a generator.
func (w *walk) isValues(path []string) bool {
	return w.postponeValues && len(path) == 2 && path[1] == "values"
}

func (w *walk) text(text string, postponable bool) (string, error) {
	rendered, err := w.engine.render(text, w.row, w.spent, postponable)
	switch {
	case err == nil:
		return rendered, nil
	case postponable && isMissingKey(err):
		return text, nil
	case len(w.path) == 0:
		return "", err
	}
	return "", fmt.Errorf("%s: %w", joinPath(w.path), err)
}

func indexStep(i int) string { return "[" + strconv.Itoa(i) + "]" }

func joinPath(steps []string) string {
	return strings.ReplaceAll(strings.Join(steps, "."), ".[", "[")
}
