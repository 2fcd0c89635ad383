package redact

import "slices"

// flow is where secrets may go within all that one module is made of.
type flow struct {
	files  []*file
	linked map[*unit]bool // those that may be evaluated with a secret value
}

// The members that are handed every rendered object.
var seesAllObjects = []string{"output", "finish"}

// flowOf also marks the units whose own text may be secret.
func (r *Redactor) flowOf(module string) *flow {
	if r.flows[module] != nil {
		return r.flows[module]
	}
	found := &flow{files: r.closure(module)}
	r.flows[module] = found
	var units, holders, readers []*unit
	for _, f := range found.files {
		units = append(units, f.units...)
	}
	for _, u := range units {
		if u.holdsSecrets {
			holders = append(holders, u)
		}
		if u.reads {
			readers = append(readers, u)
		}
	}
	if len(holders)+len(readers) == 0 {
		return found
	}
	g := newGraph(units)
	if len(holders) > 0 {
		// Whatever uses a holder may pass it a secret, and whatever either of them uses may be one.
		holders = reach(reach(holders, g.usersOf), g.usedBy)
		holders = append(holders, strays(found.files)...)
	}
	for _, u := range holders {
		u.secret = true
	}
	for _, name := range seesAllObjects {
		readers = append(readers, g.named[name]...)
	}
	found.linked = map[*unit]bool{}
	for _, u := range reach(slices.Concat(holders, readers), g.usersOf, g.usedBy) {
		found.linked[u] = true
	}
	return found
}

// strays are the units whose purpose cannot be told: text that does not parse, and overrides of nothing.
func strays(files []*file) (found []*unit) {
	for _, f := range files {
		for _, u := range f.units {
			declares := func(other *file) bool { return other.declared[u.overrides] }
			if u.unparsed || u.overrides != "" && !slices.ContainsFunc(files, declares) {
				found = append(found, u)
			}
		}
	}
	return found
}

// graph links units by name alone, whatever the scope, so it errs on the side of too many links.
type graph struct{ named, using map[string][]*unit }

func newGraph(units []*unit) graph {
	g := graph{named: map[string][]*unit{}, using: map[string][]*unit{}}
	for _, u := range units {
		for _, name := range u.names {
			g.named[name] = append(g.named[name], u)
		}
		for _, name := range u.uses {
			g.using[name] = append(g.using[name], u)
		}
	}
	return g
}

func (g graph) usedBy(u *unit) []*unit  { return lookUp(g.named, u.uses) }
func (g graph) usersOf(u *unit) []*unit { return lookUp(g.using, u.names) }

func lookUp(index map[string][]*unit, names []string) (units []*unit) {
	for _, name := range names {
		units = append(units, index[name]...)
	}
	return units
}

// reach returns the units of start, and all to which any number of steps lead.
func reach(start []*unit, steps ...func(*unit) []*unit) (reached []*unit) {
	seen := map[*unit]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if u := queue[0]; !seen[u] {
			seen[u] = true
			reached = append(reached, u)
			for _, step := range steps {
				queue = append(queue, step(u)...)
			}
		}
	}
	return reached
}
