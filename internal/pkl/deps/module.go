package deps

import (
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/pkl/syntax"
)

// portableMark, in a comment, is a module's promise to use URIs only in ways
// that do not depend on where the checkout lies.
const portableMark = "fleetgen:portable"

// module is one source, with what it refers to directly.
type module struct {
	digest   Digest
	imports  []string // those that exist
	files    []string // itself, and what it reads
	computed *computedReads
}

func (s *Snapshot) module(path string) (*module, error) {
	return s.modules.Get(path, func() (*module, error) {
		data, content, err := s.readModule(path)
		if err != nil {
			return nil, err
		}
		source := string(data)
		seesLocation, references := scan(source)
		m, computes := &module{files: []string{path}}, false
		parts := []string{s.name(path), string(content[:])}
		if seesLocation {
			parts = append(parts, s.options.Root)
		}
		for _, reference := range references {
			if reference.Computed && reference.Module {
				return nil, errUntracked
			}
			if reference.Computed {
				computes = computes || !AsksForChart(source, reference)
				continue
			}
			found, err := s.resolve(path, Request{Target: reference.Target, Glob: reference.Glob})
			if err != nil {
				return nil, err
			}
			parts = append(parts, string(found.digest[:]))
			if reference.Module {
				m.imports = append(m.imports, found.files...)
			} else {
				m.files = append(m.files, found.files...)
			}
		}
		m.digest = cache.KeyOf(parts...)
		if computes {
			m.computed = s.recall(path, m.digest)
			s.computing.Store(path, m)
		}
		return m, nil
	})
}

// tokenBuffers spares the collector: a module's tokens take ten times the memory of its text.
var tokenBuffers = sync.Pool{New: func() any { return new([]syntax.Token) }}

func scan(source string) (seesLocation bool, references []syntax.Reference) {
	tokens := tokenBuffers.Get().(*[]syntax.Token)
	defer tokenBuffers.Put(tokens)
	*tokens = syntax.AppendTokens((*tokens)[:0], source)
	return SeesLocation(*tokens), syntax.References(source, *tokens)
}

// ChartScheme is that of the template's requests for rendered charts.
const ChartScheme = "fleetgen-chart"

// AsksForChart reports whether a read is such a request. It needs no tracking: the request follows from the sources,
// and the evaluator's salt covers all else that the reply depends on.
func AsksForChart(source string, read syntax.Reference) bool {
	return read.End > read.Start && strings.HasPrefix(source[read.Start:read.End], `"`+ChartScheme+":")
}

// SeesLocation reports whether a module may ask a resource or a mirror for its absolute URI.
func SeesLocation(tokens []syntax.Token) (sees bool) {
	locating := []string{"uri", "displayUri", "imports"}
	for i, token := range tokens {
		switch {
		case token.Kind == syntax.Comment && strings.Contains(token.Text, portableMark):
			return false
		case i > 0 && tokens[i-1].Text == "." && slices.Contains(locating, strings.Trim(token.Text, "`")),
			token.Text == `"uri"`: // as in toMap()["uri"]
			sees = true
		}
	}
	return sees
}

// closure is a module with all that it imports, however indirectly.
type closure struct {
	digest  Digest
	modules []*module
}

func (s *Snapshot) closure(path string) (*closure, error) {
	return s.closures.Get(path, func() (*closure, error) {
		c, queue, queued := &closure{}, []string{path}, map[string]bool{path: true}
		var parts []string
		for ; len(queue) > 0; queue = queue[1:] {
			m, err := s.module(queue[0])
			if err != nil {
				return nil, err
			}
			c.modules = append(c.modules, m)
			parts = append(parts, string(m.digest[:]))
			for _, imported := range m.imports {
				if !queued[imported] {
					queued[imported] = true
					queue = append(queue, imported)
				}
			}
		}
		c.digest = cache.KeyOf(parts...)
		return c, nil
	})
}

// Inputs is all that some modules' results can depend on.
type Inputs struct {
	closures []*closure
	computed []*computedReads
}

// Of returns the inputs of a module and of those, such as its PklProject, that it is evaluated with.
// An error means that they cannot be known.
func (s *Snapshot) Of(path string, with ...string) (*Inputs, error) {
	top, err := s.module(path)
	if err != nil {
		return nil, err
	}
	// Leaves share their imports' closures, which spares a walk for each.
	inputs := &Inputs{closures: []*closure{{digest: top.digest, modules: []*module{top}}}}
	for _, other := range slices.Concat(top.imports, with) {
		c, err := s.closure(other)
		if err != nil {
			return nil, err
		}
		inputs.closures = append(inputs.closures, c)
	}
	for _, c := range inputs.closures {
		for _, m := range c.modules {
			if m.computed != nil {
				inputs.computed = append(inputs.computed, m.computed)
			}
		}
	}
	return inputs, nil
}

// Settled reports whether [Inputs.Digest] is final. Otherwise it changes as Pkl is seen to make new computed reads.
func (i *Inputs) Settled() bool { return len(i.computed) == 0 }

// Digest changes whenever one of the inputs does.
func (i *Inputs) Digest() Digest {
	var parts []string
	for _, c := range i.closures {
		parts = append(parts, string(c.digest[:]))
	}
	for _, reads := range i.computed {
		digest := reads.digest()
		parts = append(parts, string(digest[:]))
	}
	return cache.KeyOf(parts...)
}

// Includes reports whether a file is one of the inputs.
func (i *Inputs) Includes(file string) bool {
	for _, c := range i.closures {
		if slices.ContainsFunc(c.modules, func(m *module) bool { return slices.Contains(m.files, file) }) {
			return true
		}
	}
	return slices.ContainsFunc(i.computed, func(reads *computedReads) bool { return reads.includes(file) })
}
