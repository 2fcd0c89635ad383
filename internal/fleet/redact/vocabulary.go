package redact

import (
	"slices"
	"strings"
	"unicode"

	"fleetgen/internal/kube/secret"
	"fleetgen/internal/pkl/syntax"
)

// vocabulary is what a message may quote of a file: all but the values in its secret units.
func (f *file) vocabulary() *secret.Vocabulary {
	if f.known != nil {
		return f.known
	}
	f.known = &secret.Vocabulary{}
	f.known.AddWords(f.Path)
	for _, target := range f.targets {
		if strings.ContainsAny(target, "./:") { // anything else may be a value that was passed to read() by mistake
			f.known.AddLiteral(target)
		}
	}
	hidden := map[int]bool{} // by offset
	for _, u := range f.units {
		switch {
		case u.secret && u.unparsed:
			return f.known
		case u.secret:
			f.addStructure(u)
			for _, token := range u.tokens {
				hidden[token.Offset] = true
			}
		}
	}
	for _, token := range f.tokens {
		text, isConstant := token.Constant()
		switch {
		case hidden[token.Offset] && isConstant:
			f.known.Withhold(text)
		case hidden[token.Offset]:
		case isConstant:
			f.known.AddLiteral(text)
		default:
			f.known.AddWords(strings.ReplaceAll(token.Text, `\n`, " "))
		}
	}
	return f.known
}

// What identifies an object is shown wherever the object is.
var identityFields = []string{"apiVersion", "kind", "name", "namespace"}

// addStructure adds the keys, types and calls of a secret unit. A bare word may be a value that lacks its quotes.
func (f *file) addStructure(u *unit) {
	syntax.Walk([]syntax.Member{*u.member}, func(member *syntax.Member, enclosing []*syntax.Member) {
		f.known.AddLiteral(member.Name)
		f.known.AddWords(member.Type.In(f.Text))
		identifies := member.Kind == syntax.Property && slices.Contains(identityFields, member.Name) &&
			len(enclosing) > 0 && (enclosing[len(enclosing)-1].Name == "metadata" || len(enclosing) == 2)
		if value := f.tokensIn(member.Value); identifies && len(value) == 1 {
			text, _ := value[0].Constant()
			f.known.AddLiteral(text)
		}
	})
	for i := 1; i+1 < len(u.tokens); i++ {
		before, token, after := u.tokens[i-1].Text, u.tokens[i], u.tokens[i+1].Text
		isName := token.Kind == syntax.Word && !unicode.IsDigit(rune(token.Text[0]))
		if isName && (before == "." || before == "new" || after == "(") {
			f.known.AddWords(token.Text)
		}
	}
}
