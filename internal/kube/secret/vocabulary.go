package secret

import (
	"regexp"
	"slices"
	"strings"
)

// Vocabulary is text that is known to be public. The zero value knows nothing.
type Vocabulary struct{ entries map[entry]bool }

type entry struct {
	role role
	text string
}

type role int

const (
	publicWord role = iota
	publicLiteral
	withheldValue
)

// A shorter value would take ordinary words such as "a" and "is" out of every message.
const minWithheld = 4

var (
	word = regexp.MustCompile(`[\pL\pN]+`)
	// A message falls into strings, which may be cut short, code, positions, and other runs of characters.
	piece    = regexp.MustCompile(`#*"(?:[^"\\\n]|\\.)*"?#*|` + "`[^`\n]*`|" + `\b(?:line|column) \d+\b|(?:\\"|[^\s"])+`)
	position = regexp.MustCompile(`^(?:line|column) \d+$|\.(?:pkl|ya?ml|tpl|txt):\d+(?::\d+)?`)
)

func (v *Vocabulary) add(role role, text string) {
	if v.entries == nil {
		v.entries = map[entry]bool{}
	}
	v.entries[entry{role, text}] = true
}

// AddWords lets a message use each word of text, though not as a quoted string.
func (v *Vocabulary) AddWords(text string) {
	for _, found := range word.FindAllString(text, -1) {
		v.add(publicWord, strings.ToLower(found))
	}
}

// AddLiteral lets a message quote text as a whole, and use its words.
func (v *Vocabulary) AddLiteral(text string) {
	v.add(publicLiteral, text)
	v.AddWords(text)
}

// Withhold hides a value that may be secret even if it is an ordinary word, unless v also has it as a literal.
func (v *Vocabulary) Withhold(value string) {
	if len(value) >= minWithheld {
		v.add(withheldValue, value)
	}
}

// Filter puts [Hidden] for each part of another program's message that is not known to be public.
// It needs no list of the secrets, so it also hides one that was encoded, computed or cut short.
func Filter(message string, known ...*Vocabulary) string {
	return piece.ReplaceAllStringFunc(message, append(vocabularies{commonWords()}, known...).filter)
}

type vocabularies []*Vocabulary

func (all vocabularies) has(role role, text string) bool {
	return slices.ContainsFunc(all, func(v *Vocabulary) bool { return v.entries[entry{role, text}] })
}

func (all vocabularies) withhold(text string) bool {
	return slices.ContainsFunc(all, func(v *Vocabulary) bool {
		return v.entries[entry{withheldValue, text}] && !v.entries[entry{publicLiteral, text}]
	})
}

func (all vocabularies) filter(text string) string {
	if strings.HasPrefix(strings.TrimLeft(text, "#"), `"`) {
		content := strings.Trim(strings.Trim(text, "#"), `"`)
		if content == "" || all.has(publicLiteral, content) && !all.withhold(content) {
			return text
		}
		return Hidden
	}
	core := strings.TrimRight(strings.TrimLeft(text, "`'(["), "`')].,:;?")
	isCodeWithStrings := strings.HasPrefix(text, "`") && strings.Contains(core, `"`)
	switch {
	case all.withhold(core):
		return strings.Replace(text, core, Hidden, 1)
	case all.has(publicLiteral, core):
		return text
	case isCodeWithStrings:
		return "`" + piece.ReplaceAllStringFunc(strings.Trim(text, "`"), all.filter) + "`"
	case !all.knowWords(core):
		return strings.Replace(text, core, Hidden, 1)
	}
	return text
}

func (all vocabularies) knowWords(text string) bool {
	if !word.MatchString(text) {
		return len(text) < minWithheld // an operator, or a delimiter
	}
	for _, found := range word.FindAllString(position.ReplaceAllString(text, " "), -1) {
		if !all.has(publicWord, strings.ToLower(found)) {
			return false
		}
	}
	return true
}
