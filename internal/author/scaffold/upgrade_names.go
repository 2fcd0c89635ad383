package scaffold

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/syntax"
)

// nameClashes finds the declarations, in the modules below project, that the shipped template would break or capture.
func nameClashes(project string, vendored, shipped fs.FS) problem.List {
	before := templateProperties(vendored)
	if len(before) == 0 {
		return nil // nothing renders with it, so nothing can break
	}
	added := templateProperties(shipped)
	maps.DeleteFunc(added, func(name string, _ syntax.Member) bool { return before[name].Named })
	if len(added) == 0 {
		return nil
	}
	template := filepath.Join(project, templatesDir, templateModule)
	var clashes problem.List
	// What cannot be read cannot be rendered either, so the walk passes over it.
	_ = filepath.WalkDir(project, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && file != project && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case sources.IsModule(file) && tree.Inherits(file, template):
			clashes = append(clashes, clashesIn(file, added)...)
		}
		return nil
	})
	return clashes
}

// templateProperties returns the properties that a fleet inherits from a copy of the templates, by name.
func templateProperties(templates fs.FS) map[string]syntax.Member {
	properties := map[string]syntax.Member{}
	for _, module := range []string{"k8s/Collections.pkl", templateModule} {
		source, _ := fs.ReadFile(templates, module) // a missing module has no properties
		for _, property := range propertiesIn(string(source)) {
			properties[property.Name] = property
		}
	}
	return properties
}

// propertiesIn returns the properties that a module passes on. Judging its syntax is left to Pkl.
func propertiesIn(source string) []syntax.Member {
	members, _ := syntax.Parse(source)
	return slices.DeleteFunc(members, func(m syntax.Member) bool { return m.Kind != syntax.Property || m.Has("local") })
}

func clashesIn(file string, added map[string]syntax.Member) problem.List {
	content, _ := os.ReadFile(file) // its header was just read
	var clashes problem.List
	for _, own := range propertiesIn(string(content)) {
		ours, isAdded := added[own.Name]
		if !isAdded {
			continue
		}
		reason := whyNotBoth(own, ours)
		if reason == "" {
			continue
		}
		// The source line is left out, since it may hold a secret.
		clash := problem.In(file, "the new template has a property `%s` too, %s", own.Name, reason)
		clash.Line = own.Line
		clashes = append(clashes, clash.WithHint("Nothing was changed, and the fleet renders as before. "+
			"Rename yours and its uses, then run the upgrade again."))
	}
	return clashes
}

// whyNotBoth says why a fleet's property cannot keep its meaning beside the template's, or is empty if it can.
// A property of the template that is hidden and untyped gives way to the fleet's: see internal/claims.pkl.
func whyNotBoth(own, ours syntax.Member) string {
	for _, modifier := range []string{"const", "fixed"} {
		if own.Has(modifier) && !ours.Has(modifier) {
			return "and Pkl does not let a `" + modifier + "` one override it"
		}
	}
	if !slices.Equal(ours.Modifiers, []string{"hidden"}) || ours.Type.Kind != syntax.NoType {
		return "and would take this one for its own"
	}
	return ""
}
