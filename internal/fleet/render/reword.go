package render

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/pkl/syntax"
)

var (
	unknownPropertyPattern = regexp.MustCompile(
		"^Cannot find property `(.+)` in (?:object of type `(?:.*#)?(.+)`|module `(.+)`)\\.$")
	duplicatePattern = regexp.MustCompile("^Duplicate definition of member `\"?(.+?)\"?`\\.$")
	// The template's converters are no concern of the user's, and this note quotes the object, which may be a Secret.
	conversionPattern = regexp.MustCompile(`(?m)^This value was converted during rendering\..*\n?`)
)

const versionConflictHint = `To Pkl, the types in two copies of a module are unrelated, even if their text is the same.
A library should use the fleet's copy, with ` + "`" + `import ".../templates/k8s/core.pkl"` + "`" + `, or offer mixins.
See docs/libraries.md in fleetgen's manual.`

// reword improves the messages that users meet most. leaf is the module that was being evaluated.
func reword(leaf, message, detail string) (string, string) {
	detail = conversionPattern.ReplaceAllString(detail, "")
	switch match := unknownPropertyPattern.FindStringSubmatch(message); {
	case match != nil && match[2] != "":
		return unknownProperty(match[1], match[2], detail, isInternal)
	case match != nil:
		return unknownProperty(match[1], moduleLabel(match[3], leaf), detail, isNoSetting)
	case message == "A stack overflow occurred.":
		return "endless recursion: a value is defined in terms of itself",
			"In `replicas = replicas`, both names are the field. To read the module's variable, say `module.replicas`."
	case strings.HasPrefix(message, "Module version conflict"):
		return message, versionConflictHint
	case strings.HasPrefix(message, "I/O error reading resource"),
		strings.HasPrefix(message, "I/O error loading module"):
		if _, missing, isMissing := strings.Cut(detail, "IOException: "); isMissing {
			return missing, ""
		}
	}
	return message, detail
}

// moduleLabel names a module as its user knows it. Some of the template's blocks, such as argocd, are modules.
func moduleLabel(name, leaf string) string {
	block, isBlock := strings.CutPrefix(name, "internal.")
	switch {
	case name+".pkl" == templateModule, name+".pkl" == filepath.Base(leaf):
		return "the module"
	case block == "ArgoCD":
		return "`argocd`"
	case isBlock && block != "":
		return "`" + strings.ToLower(block[:1]) + block[1:] + "`"
	}
	return "the module `" + name + "`"
}

func isInternal(property string) bool { return strings.HasPrefix(property, "fleetgen") }

// isNoSetting is true for what Pkl counts among a module's properties, though nobody sets it: types and `output`.
func isNoSetting(property string) bool {
	return isInternal(property) || property == "output" || unicode.IsUpper(rune(property[0]))
}

func unknownProperty(name, owner, detail string, omit func(property string) bool) (message, hint string) {
	message = fmt.Sprintf("%s has no property `%s`", owner, name)
	heading, list, _ := strings.Cut(strings.TrimSpace(detail), "\n")
	known := strings.Fields(list)
	if meant, isTypo := problem.Typo(name, known); isTypo && !isInternal(meant) {
		return fmt.Sprintf("%s; did you mean `%s`?", message, meant), ""
	}
	known = slices.DeleteFunc(known, omit)
	switch {
	case len(known) == 0:
		return message, ""
	case strings.HasPrefix(heading, "Did you mean"): // Pkl then lists only the similar ones
		return fmt.Sprintf("%s; did you mean `%s`?", message, strings.Join(known, "` or `")), ""
	}
	return message, "It has: " + strings.Join(known, ", ")
}

// duplicateHint says what to do about a member that one body defines twice. It is empty for any other error.
func duplicateHint(message string, frame evaluator.Frame) string {
	match := duplicatePattern.FindStringSubmatch(message)
	if match == nil {
		return ""
	}
	const advice = "Merge the two: a block amends those of the layers above it, but not another in its own file."
	source, _ := os.ReadFile(frame.File)       // without the file,
	members, _ := syntax.Parse(string(source)) // or its members, the advice lacks only the line
	bodies := [][]syntax.Member{members}
	syntax.Walk(members, func(member *syntax.Member, _ []*syntax.Member) {
		for _, body := range slices.Concat(member.Bodies, member.Inner) {
			bodies = append(bodies, body.Members)
		}
	})
	for _, body := range bodies {
		namesakes := slices.DeleteFunc(slices.Clone(body), func(m syntax.Member) bool { return m.Name != match[1] })
		if slices.IndexFunc(namesakes, func(m syntax.Member) bool { return m.Line == frame.Line }) > 0 {
			return fmt.Sprintf("The first is on line %d. %s", namesakes[0].Line, advice)
		}
	}
	return advice
}
