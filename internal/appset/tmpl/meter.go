package tmpl

import (
	"fmt"
	"reflect"
	"text/template"
)

// The functions that instrumented templates call. A template's own text cannot name them.
const (
	stepFunction  = "_step"
	nestFunction  = "_nest"
	checkFunction = "_check"
	textFunction  = "_text"
)

// meter charges one execution at a time to a budget. Its functions fail by panicking,
// which text/template turns into an error, because most of Sprig's have no error result.
type meter struct {
	engine *Engine
	out    *output
	row    Row
	depth  int
}

func (m *meter) functions(used map[string]bool) template.FuncMap {
	bound := template.FuncMap{stepFunction: m.step, nestFunction: m.nest, checkFunction: m.check, textFunction: m.text}
	for name := range used {
		bound[name] = m.metered(name, reflect.ValueOf(m.engine.golang.functions[name]))
	}
	return bound
}

func (m *meter) stopOn(err error) {
	if err != nil {
		m.out.err = err
		panic(err)
	}
}

func (m *meter) step(count int) string {
	m.stopOn(m.out.spent.step(count))
	return ""
}

func (m *meter) nest(change int) string {
	m.depth += change
	if m.depth > MaxDepth {
		m.stopOn(runaway("templates call each other deeper than the limit of %d", MaxDepth))
	}
	return ""
}

func (m *meter) check(value any) any {
	_, err := m.out.spent.handle(value)
	m.stopOn(err)
	return value
}

func (m *meter) text(text string) string {
	m.engine.writeText(m.out, text, m.row)
	m.stopOn(m.out.err)
	return ""
}

// metered keeps the function's type, so that arguments are converted and refused as they are in Argo CD.
func (m *meter) metered(name string, function reflect.Value) any {
	if isFree(name) {
		return function.Interface()
	}
	call := function.Call
	if function.Type().IsVariadic() {
		call = function.CallSlice
	}
	return reflect.MakeFunc(function.Type(), func(args []reflect.Value) []reflect.Value {
		m.stopOn(inCall(name, m.admit(name, args)))
		if isMerge(name) {
			// Sources that share maps with the destination can make a merge recurse without end.
			args[1] = reflect.ValueOf(deepCopy(args[1].Interface()))
		}
		results := call(args)
		_, err := m.out.spent.handle(results[0].Interface())
		m.stopOn(inCall(name, err))
		return results
	}).Interface()
}

func (m *meter) admit(name string, values []reflect.Value) error {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = value.Interface()
	}
	size, err := m.out.spent.handle(args)
	if err != nil {
		return err
	}
	if err := m.out.spent.step(1 + int(min(extraSteps(name, args, size), MaxSteps))); err != nil {
		return err
	}
	if resultSize(name, args) > MaxValue {
		return tooLarge()
	}
	if fallsBackToNow(name, args) {
		m.engine.unstable.add(name)
	}
	return nil
}

func inCall(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%w, in a call of %s", err, name)
	}
	return nil
}
