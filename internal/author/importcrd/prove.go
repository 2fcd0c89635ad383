package importcrd

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/pkl/edit"
)

// probe makes Pkl resolve the type of every property, and build an object of the kind.
const probe = `import "pkl:reflect"
import %s as types
local resolved = reflect.Module(types).classes.values.flatMap((it) -> it.properties.values.map((field) -> field.type))
output { files { ["proof"] { text = "\(resolved.length) \(new types.%s {}.kind)" } } }
`

// prove loads the modules against the fleet's own templates, from memory.
func prove(ctx context.Context, options evaluator.Options, modules []Module) error {
	options.Sources = map[string]string{}
	probes := make([]string, len(modules))
	for i, module := range modules {
		probes[i] = strings.TrimSuffix(module.Path, ".pkl") + ".probe.pkl"
		options.Sources[module.Path] = string(module.text)
		options.Sources[probes[i]] = fmt.Sprintf(probe, edit.Quote(module.importName()+".pkl"), module.class)
	}
	var mutex sync.Mutex
	failures := make([]*evaluator.Error, len(modules))
	err := evaluator.Evaluate(ctx, options, probes, func(result evaluator.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		failures[slices.Index(probes, result.Module)] = result.Err
	})
	var faults problem.List
	for i, failure := range failures {
		if failure != nil {
			module := modules[i]
			fault := module.definition.problem("the types for %s do not load: %s", module.importName(), failure.Message)
			faults = append(faults,
				fault.WithHint("If the templates are old or edited, renew them with `fleetgen init --upgrade`."))
		}
	}
	if len(faults) > 0 {
		return faults
	}
	return err
}
