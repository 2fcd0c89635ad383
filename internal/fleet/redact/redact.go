// Package redact keeps the values of Secrets out of errors and warnings.
package redact

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/secret"
)

var (
	definesSecrets = regexp.MustCompile(`\bsecrets\b|\bSecret\b|\bstringData\b`)
	quotedValue    = regexp.MustCompile(`(?m)(^\s*Value: ).*|#*"(?:[^"\\\n]|\\.)*"#*`)
)

// Problems takes the source lines and values out of what Pkl says about leaves that may have Secrets.
// Any variable may end up in one, and without a render there is no telling which.
func Problems(fleet *tree.Fleet, problems problem.List) problem.List {
	sources := sources{fleet, map[string]bool{}}
	masked := slices.Clone(problems)
	for i, p := range masked {
		isFromPkl := p.Source != "" || len(p.Leaves) > 0
		if !isFromPkl || !sources.mentionSecrets(p.File) && !slices.ContainsFunc(p.Leaves, sources.leafMentionsSecrets) {
			continue
		}
		message, hint := hideValues(p.Message), hideValues(p.Hint)
		if p.Source != "" || message != p.Message || hint != p.Hint {
			p.Source, p.Message = "", message
			p.Hint = strings.TrimSpace(hint + "\nThe leaf has Secrets; --show-secrets shows the source line and the values.")
			masked[i] = p
		}
	}
	return masked
}

func hideValues(text string) string { return quotedValue.ReplaceAllString(text, "${1}"+secret.Hidden) }

// sources reads each file once.
type sources struct {
	fleet *tree.Fleet
	known map[string]bool
}

func (s sources) leafMentionsSecrets(name string) bool {
	id, _ := tree.ParseID(name)
	leaf, _ := s.fleet.Leaf(id)
	return slices.ContainsFunc(leaf.Modules, func(module string) bool {
		return s.mentionSecrets(module) || slices.ContainsFunc(s.fleet.Chain(module), s.mentionSecrets)
	})
}

func (s sources) mentionSecrets(file string) bool {
	if _, read := s.known[file]; !read {
		source, _ := os.ReadFile(file) // what cannot be read is not quoted either
		s.known[file] = definesSecrets.Match(source)
	}
	return s.known[file]
}
