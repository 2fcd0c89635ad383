package redact

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/kube/secret"
	"fleetgen/internal/pkl/syntax"
)

// unit is a member of a module, a setting within its `helm` block, or the whole of a module that does not parse.
type unit struct {
	member              *syntax.Member // nil if unparsed
	tokens              []syntax.Token
	firstLine, lastLine int
	names               []string // by which others refer to it; its file's path is one
	uses                []string
	overrides           string // the property that it sets without declaring it
	unparsed            bool

	holdsSecrets bool // it has a Secret, Helm values or a password in it
	reads        bool // it reads a file, a property or a variable, whose content cannot be judged
	secret       bool // in some leaf, its text may end up in a secret
}

func opaqueUnit(path string) *unit {
	return &unit{names: []string{path}, lastLine: math.MaxInt, unparsed: true, holdsSecrets: true}
}

func onlyImports(units []*unit) bool {
	isOther := func(u *unit) bool { return u.unparsed || !u.member.Declares(syntax.Import) }
	return len(units) > 0 && !slices.ContainsFunc(units, isOther)
}

// The settings of the `helm` block that are no values. A misspelt one may be.
var helmSettings = []string{
	"namespace", "namespacePrefix", "versionPattern", "repoURL", "path", "chart", "version", "releaseName", "skipCrds",
}

// split divides a module into units.
func (f *file) split() {
	members, err := f.Members()
	misplaced := func(m syntax.Member) bool { return m.Kind != syntax.Property && m.Kind != syntax.Declaration }
	if err != nil || slices.ContainsFunc(members, misplaced) {
		f.units = []*unit{f.unparsedUnit()}
		return
	}
	amends := f.amends()
	for i := range members {
		member := &members[i]
		if member.Name == "helm" && member.Value.Empty() {
			f.splitHelm(member, 0)
			continue
		}
		name := member.Name
		if member.Declares(syntax.Import) {
			name = member.ImportName()
		}
		u := f.addUnit(member, name)
		u.holdsSecrets = f.mentionsSecrets(u)
		if amends && member.Kind == syntax.Property && len(member.Modifiers) == 0 {
			u.overrides = name
		}
	}
}

// splitHelm goes down through helm { charts { ["name"] { ... } } }.
func (f *file) splitHelm(block *syntax.Member, depth int) {
	for _, body := range block.Bodies {
		for i := range body.Members {
			switch member := &body.Members[i]; {
			case member.Kind == syntax.Property && slices.Contains(helmSettings, member.Name):
				f.addUnit(member, "helm."+member.Name)
			case member.Value.Empty() && (depth == 0 && member.Name == "charts" || depth == 1 && isChart(member)):
				f.splitHelm(member, depth+1)
			default:
				f.addUnit(member, "helm.values").holdsSecrets = true
			}
		}
	}
}

// isChart is true of an entry of `charts`, and of the default that all of them amend.
func isChart(member *syntax.Member) bool {
	return member.Kind == syntax.Entry || member.Name == "default"
}

// The methods by which a module takes itself apart, or turns itself into text.
var wholeModuleMethods = []string{"getProperty", "getPropertyOrNull", "toMap", "toDynamic", "toString"}

// usesWholeModule tells whether tokens can reach any member without naming it, as `f(module)` does.
func usesWholeModule(tokens []syntax.Token) bool {
	for i, token := range tokens {
		if token.Kind != syntax.Word || token.Text != "module" {
			continue
		}
		after := tokens[i+1:]
		if len(after) < 2 || after[0].Text != "." || slices.Contains(wholeModuleMethods, after[1].Text) {
			return true
		}
	}
	return false
}

func (f *file) addUnit(member *syntax.Member, name string) *unit {
	u := &unit{member: member, tokens: f.tokensIn(member.Span), names: []string{name, f.Path}}
	u.firstLine = member.Line
	u.lastLine = member.Line
	if len(u.tokens) > 0 {
		u.firstLine = u.tokens[0].Line
		u.lastLine = u.firstLine + strings.Count(f.Text[u.tokens[0].Offset:member.End], "\n")
	}
	// Its own name links it with the layers that it amends.
	u.uses = []string{name}
	for i, token := range u.tokens {
		if token.Kind == syntax.Word && !isAssigned(u.tokens[i+1:]) {
			u.uses = append(u.uses, strings.Trim(token.Text, "`"))
		}
	}
	if usesWholeModule(u.tokens) {
		u.uses = append(u.uses, anyMember)
	}
	u.names = append(u.names, anyMember)
	slices.Sort(u.uses)
	u.uses = slices.Compact(u.uses)
	f.units = append(f.units, u)
	return u
}

const anyMember = "*"

// isAssigned tells, by the tokens after a word, whether it is being defined rather than used.
func isAssigned(after []syntax.Token) bool {
	return len(after) > 1 && after[0].Text == "=" && after[1].Text != "="
}

func (f *file) tokensIn(span syntax.Span) []syntax.Token {
	byOffset := func(token syntax.Token, offset int) int { return cmp.Compare(token.Offset, offset) }
	start, _ := slices.BinarySearchFunc(f.tokens, span.Start, byOffset)
	end, _ := slices.BinarySearchFunc(f.tokens, span.End, byOffset)
	return f.tokens[start:end]
}

var (
	identifier = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)
	// As in kind: Secret, while "Secret/name" only refers to one.
	secretInText = regexp.MustCompile(`\b(?:Secret|SecretList|(?i:stringData))\b(?:[^/]|$)`)
	secretBlocks = []string{"secrets", "helm", "charts", "valuesObject", "evaluatorSettings"}
)

// unparsedUnit may define and use any word in it: a stray quote turns code into text, and text into code.
func (f *file) unparsedUnit() *unit {
	words := identifier.FindAllString(f.Text, -1)
	slices.Sort(words)
	words = slices.Compact(words)
	u := opaqueUnit(f.Path)
	u.names, u.uses = slices.Concat(u.names, words), words
	u.holdsSecrets = secretInText.MatchString(f.Text) || slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(secretBlocks, word) || secret.IsPasswordKey(word)
	})
	return u
}

func (f *file) mentionsSecrets(u *unit) bool {
	holds := slices.ContainsFunc(u.tokens, func(token syntax.Token) bool {
		return secretInText.MatchString(token.Text) || slices.Contains(secretBlocks, strings.Trim(token.Text, "`\""))
	})
	syntax.Walk([]syntax.Member{*u.member}, func(member *syntax.Member, _ []*syntax.Member) {
		value := member.Value.In(f.Text)
		isPassword := secret.IsPasswordKey(member.Name) && !slices.Contains([]string{"", "true", "false", "null"}, value)
		// Another layer, or a file that is read, may be what says that the object is a Secret.
		isData := member.Name == "data" && u.member.Name != "configMaps"
		holds = holds || isPassword || isData
	})
	return holds
}
