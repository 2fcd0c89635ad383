package sourcerules

import (
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// soleReader is the one member of the fleet that names a variable.
//
// To compare an override with what it replaces, its probe evaluates that, and so reads variables that the leaf does
// not. Pkl evaluates a variable once, so a later, true read would go unseen. With one reader there can be none.
type soleReader struct {
	site
	variable string
}

// soleReaders lists them by module, for the variables that layers declare.
func (s *moduleSet) soleReaders() map[*module][]soleReader {
	readers := map[*module][]soleReader{}
	seen := map[string]bool{}
	for _, m := range s.modules {
		for _, member := range m.members {
			if !member.Has("hidden") || seen[member.Name] {
				continue
			}
			seen[member.Name] = true
			if reader, found := s.soleReaderOf(member.Name); found {
				readers[reader.module] = append(readers[reader.module], soleReader{reader, member.Name})
			}
		}
	}
	return readers
}

func (s *moduleSet) soleReaderOf(variable string) (reader site, found bool) {
	for _, m := range s.modules {
		for _, offset := range mentionsOf(variable, m.text) {
			at := slices.IndexFunc(m.sites, func(other site) bool {
				return other.Bodies == nil && other.Inner == nil && other.Value.Start <= offset && offset < other.Value.End
			})
			if at < 0 || found && m.sites[at].Member != reader.Member {
				return site{}, false
			}
			reader, found = m.sites[at], true
		}
	}
	appliesOften := func(member *syntax.Member) bool {
		return member.Kind == syntax.For || member.Kind == syntax.Predicate || isDefault(member)
	}
	return reader, found && !slices.ContainsFunc(reader.enclosing, appliesOften)
}

// mentionsOf gives the offsets at which a name is used, and not defined.
func mentionsOf(name, source string) (offsets []int) {
	if !strings.Contains(source, name) {
		return nil
	}
	for _, token := range syntax.Tokens(source) {
		if token.Kind != syntax.Word || strings.Trim(token.Text, "`") != name {
			continue
		}
		after := strings.TrimSpace(source[token.Offset+len(token.Text):])
		if strings.IndexAny(after, "={:") != 0 || strings.HasPrefix(after, "==") {
			offsets = append(offsets, token.Offset)
		}
	}
	return offsets
}

// cutOffBy lists the variables whose sole reader an override replaces.
func (s *probeSet) cutOffBy(override site) (variables []string) {
	for _, ancestor := range override.module.ancestors {
		for _, reader := range s.soleReaders[ancestor] {
			if override.mayBe(reader.site) {
				variables = append(variables, reader.variable)
			}
		}
	}
	return variables
}
