package sourcerules

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// skippedSymlinks finds the links that a glob would match if Pkl listed them.
func skippedSymlinks(probes *probeSet, set *moduleSet) func() []problem.Finding {
	type glob struct {
		syntax.Reference
		module   *module
		computed *observation
	}
	var globs []glob
	for _, m := range set.modules {
		if !m.judged || !strings.Contains(m.text, "*") {
			continue
		}
		for _, reference := range syntax.References(m.text, syntax.Tokens(m.text)) {
			if !reference.Glob {
				continue
			}
			found := glob{reference, m, &observation{words: map[string]bool{reference.Target: true}}}
			if reference.Computed {
				found.computed = probes.plant(m, func(p *observation) []edit.Edit {
					argument := syntax.Span{Start: reference.Start, End: reference.End}
					return []edit.Edit{probe.Inspect(argument, "glob", p.sayWith(yes, "List(glob)"))}
				})
			}
			globs = append(globs, found)
		}
	}
	return func() (findings []problem.Finding) {
		for _, g := range globs {
			for _, pattern := range g.computed.sortedWords() {
				if strings.Contains(pattern, ":") || filepath.IsAbs(pattern) {
					continue
				}
				expand(set.root, filepath.Dir(g.module.path), strings.Split(pattern, "/"), "", func(link string) {
					findings = append(findings, g.module.finding(rulenames.SkippedSymlink, g.Line,
						fmt.Sprintf("the glob leaves out %s, because it is a symlink", problem.Path(link)),
						"Replace the link with a copy, or name the file in a `read` or `import` of its own."))
				})
			}
		}
		return findings
	}
}

// expand follows a glob's segments from path, and reports the link that each match lies behind, if any.
func expand(root, path string, segments []string, link string, skipped func(link string)) {
	if len(segments) == 0 {
		if info, err := os.Stat(path); link != "" && err == nil && !info.IsDir() {
			skipped(link)
		}
		return
	}
	if !strings.ContainsAny(segments[0], "*?[{") {
		expand(root, filepath.Join(path, segments[0]), segments[1:], link, skipped)
		return
	}
	pattern, err := regexp.Compile(globExpression(segments[0]))
	if err != nil {
		return
	}
	var list func(below, link string)
	list = func(below, link string) {
		if !leadsInto(root, filepath.Join(path, below)) {
			return
		}
		entries, _ := os.ReadDir(filepath.Join(path, below)) // what cannot be listed matches nothing
		for _, entry := range entries {
			name := filepath.Join(below, entry.Name())
			behind := link
			isLink := entry.Type()&fs.ModeSymlink != 0
			if isLink && link == "" {
				behind = filepath.Join(path, name)
			}
			if pattern.MatchString(name) {
				expand(root, filepath.Join(path, name), segments[1:], behind, skipped)
			}
			// One link deep is enough to know, and cannot loop.
			if strings.Contains(segments[0], "**") && (entry.IsDir() || isLink && link == "") {
				list(name, behind)
			}
		}
	}
	list("", link)
}

// globClass translates a character class.
var globClass = strings.NewReplacer("[!", "[^", "[^", `[\^`, `\`, `\\`)

// globExpression translates one segment of a Pkl glob.
func globExpression(glob string) string {
	var out strings.Builder
	for inBraces := false; glob != ""; {
		part, size := regexp.QuoteMeta(glob[:1]), 1
		switch end := strings.IndexByte(glob, ']'); {
		case strings.HasPrefix(glob, "**"):
			part, size = ".*", 2
		case glob[0] == '*':
			part = "[^/]*"
		case glob[0] == '?':
			part = "[^/]"
		case glob[0] == '\\' && len(glob) > 1:
			part, size = regexp.QuoteMeta(glob[1:2]), 2
		case glob[0] == '[' && end > 0:
			part, size = globClass.Replace(glob[:end+1]), end+1
		case glob[0] == '{':
			part = "(?:"
			inBraces = true
		case glob[0] == ',' && inBraces:
			part = "|"
		case glob[0] == '}':
			part = ")"
			inBraces = false
		}
		out.WriteString(part)
		glob = glob[size:]
	}
	return "^" + out.String() + "$"
}
