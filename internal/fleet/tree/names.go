package tree

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
)

const (
	maxNameLength = 255
)

// unsafeName checks the name of an app, env or cluster, which becomes a directory of the output.
func (f *Fleet) unsafeName(dir *folder) problem.List {
	if dir.depth() == 0 || !dir.contains(f.isLeaf) {
		return nil
	}
	parent := f.parentOf(dir)
	fault := NameFault(dir.depth()-1, dir.name())
	if twin, found := parent.caseTwin(dir.name()); found {
		fault = fmt.Sprintf("differs only in case from %q, and macOS and Windows would merge the two", twin)
	}
	if fault == "" {
		return nil
	}
	// The parent is blamed, so that a control character reaches the terminal only in quotes.
	return problem.List{problem.In(parent.path, "the %s name %q %s", LevelName(dir.depth()-1), dir.name(), fault).
		WithHint("Rename the directory.")}
}

func (d *folder) caseTwin(name string) (string, bool) {
	for _, child := range d.children {
		if child.name() != name && strings.EqualFold(child.name(), name) {
			return child.name(), true
		}
	}
	return "", false
}

// NameFault says what is wrong with a directory name, if anything.
func NameFault(level int, name string) string {
	switch {
	case name == "", isHidden(name):
		return "is empty or begins with a dot"
	case !utf8.ValidString(name):
		return "is not valid UTF-8"
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }):
		return "has a control character"
	case len(name) > maxNameLength:
		return fmt.Sprintf("is longer than %d bytes", maxNameLength)
	case strings.ContainsAny(name, `<>:"/\|?*`):
		return `has one of < > : " / \ | ? *, so it cannot be checked out on Windows`
	case strings.HasSuffix(name, "."), strings.HasSuffix(name, " "):
		return "ends in a dot or a space, so it cannot be checked out on Windows"
	case isWindowsDevice(name):
		return "is that of a device, so it cannot be checked out on Windows"
	case level == 0 && strings.EqualFold(name, argocd.ApplicationsDir):
		return "is reserved for the Argo CD Applications in the output"
	}
	return ""
}

func isWindowsDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	if len(stem) == 4 && '1' <= stem[3] && stem[3] <= '9' {
		return stem[:3] == "COM" || stem[:3] == "LPT"
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}
