package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

const directivePrefix = "lint:"

// directives is what a module's comments tell lint.
type directives struct {
	ignored  []ignoredLines
	disabled []Rule
	external []external
	mistakes []Finding
}

type ignoredLines struct {
	rule        Rule
	first, last int
}

// external stands for objects that are made outside the fleet. The namespace and the name are globs.
type external struct{ kind, namespace, name string }

func (m *module) readDirectives() {
	if !strings.Contains(m.text, directivePrefix) {
		return
	}
	tokens := syntax.Tokens(m.text)
	for i, token := range tokens {
		if token.Kind != syntax.Comment {
			continue
		}
		text := strings.TrimSpace(strings.TrimLeft(strings.TrimSuffix(token.Text, "*/"), "/*"))
		text, isDirective := strings.CutPrefix(text, directivePrefix)
		if !isDirective {
			continue
		}
		words := append(strings.Fields(joinCommas(text)), "", "")
		verb, arguments := words[0], strings.Split(words[1], ",")
		for _, argument := range arguments {
			if message, remedy := m.obey(verb, argument, tokens, i); message != "" {
				m.mistakes = append(m.mistakes, Finding{Rule: BadDirective, File: m.path, Line: token.Line, Message: message, Remedy: remedy})
			}
		}
	}
}

func joinCommas(text string) string {
	parts := strings.Split(text, ",")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.Join(parts, ",")
}

// obey records one argument of the comment at tokens[index], or says what is wrong with it.
func (m *module) obey(verb, argument string, tokens []syntax.Token, index int) (message, remedy string) {
	rule := Rule(argument)
	switch {
	case verb == "external":
		return m.declare(argument)
	case verb != "ignore" && verb != "disable":
		return fmt.Sprintf("%q is no directive", directivePrefix+verb), "There are lint:ignore, lint:disable and lint:external."
	case argument == "":
		return directivePrefix + verb + " names no rule", "Name one or more; `fleetgen lint --help` lists them."
	case rule.Severity() == "":
		var names []string
		for _, description := range Rules() {
			names = append(names, string(description.Rule))
		}
		return fmt.Sprintf("there is no rule %q", argument), didYouMean(argument, names) + "`fleetgen lint --help` lists the rules."
	case verb == "disable":
		m.disabled = append(m.disabled, rule)
	default:
		line := commentedLine(tokens, index, m.text)
		m.ignored = append(m.ignored, ignoredLines{rule, line, m.endOfMembersAt(line)})
	}
	return "", ""
}

func (m *module) declare(argument string) (message, remedy string) {
	parts := strings.Split(argument, "/")
	if len(parts) == 2 {
		parts = slices.Insert(parts, 1, "*")
	}
	_, err := path.Match(argument, "")
	if err != nil || len(parts) != 3 || slices.Contains(parts, "") {
		return fmt.Sprintf("lint:external cannot read %q", argument), "Write KIND/NAME or KIND/NAMESPACE/NAME; the names may be globs."
	}
	if known := []string{configMapKind, secretKind, claimKind, "Pod"}; !slices.Contains(known, parts[0]) {
		return fmt.Sprintf("lint:external has no use for the kind %q", parts[0]), "The kinds are " + strings.Join(known, ", ") + "."
	}
	m.external = append(m.external, external{parts[0], parts[1], parts[2]})
	return "", ""
}

// commentedLine is the comment's own line if code precedes it there, else the next line with code.
func commentedLine(tokens []syntax.Token, index int, source string) int {
	comment := tokens[index]
	before := source[strings.LastIndexByte(source[:comment.Offset], '\n')+1 : comment.Offset]
	if strings.Trim(before, " \t\uFEFF") != "" {
		return comment.Line
	}
	for _, token := range tokens[index:] {
		if token.Kind != syntax.Comment {
			return token.Line
		}
	}
	return comment.Line
}

func (m *module) endOfMembersAt(line int) int {
	last := line
	syntax.Walk(m.parse(), func(member *syntax.Member, _ []*syntax.Member) {
		if member.Line == line {
			last = max(last, 1+strings.Count(m.text[:member.End], "\n"))
		}
	})
	return last
}
