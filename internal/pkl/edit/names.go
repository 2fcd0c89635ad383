package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// keywords includes the words that Pkl reserves for later.
var keywords = strings.Fields(`_ abstract amends as case class const delete else extends external false fixed for
	function hidden if import in is let local module new nothing null open out outer override protected
	read record super switch this throw trace true typealias unknown vararg when`)

var plainName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// IsPlainName reports whether a name can be written without backticks.
func IsPlainName(name string) bool {
	return plainName.MatchString(name) && !slices.Contains(keywords, name)
}

// Identifier spells a name, in backticks if need be. Backticks have no escapes, so some names cannot be written.
func Identifier(name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	return spellName(name), nil
}

func checkName(name string) error {
	isForbidden := func(r rune) bool { return r == '`' || r == endOfInput || unicode.IsControl(r) }
	if name == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, isForbidden) {
		return fmt.Errorf("%q cannot be written in Pkl", name)
	}
	return nil
}

// spellName is Identifier for a name that has been checked.
func spellName(name string) string {
	if IsPlainName(name) {
		return name
	}
	return "`" + name + "`"
}
