package deps

import (
	"cmp"
	"iter"
	"path/filepath"
	"regexp"
	"strings"
)

// Form is how a module names another module or a file.
type Form int

// The forms.
const (
	Local      Form = iota // a path, or a file: URI
	Upwards                // `...` or `.../NAME`, which Pkl looks for in each directory above
	Dependency             // @NAME/...
	Remote                 // any other scheme
)

// Target is the text of an `amends`, `import` or `read`, taken apart.
type Target struct {
	Form   Form
	Scheme string // as written, or empty
	Path   string // for Local and Upwards: as written, without the scheme or the dots
}

var schemePattern = regexp.MustCompile(`^([\w+.-]+):`)

// ParseTarget follows Pkl's rules, and looks at no file.
func ParseTarget(text string) Target {
	switch scheme := schemePattern.FindStringSubmatch(text); {
	case scheme != nil && scheme[1] == "file":
		return Target{Form: Local, Scheme: "file", Path: strings.TrimPrefix(text[len("file:"):], "//")}
	case scheme != nil:
		return Target{Form: Remote, Scheme: scheme[1]}
	case strings.HasPrefix(text, "@"):
		return Target{Form: Dependency}
	case text == "..." || strings.HasPrefix(text, ".../"):
		return Target{Form: Upwards, Path: strings.TrimPrefix(text[len("..."):], "/")}
	}
	return Target{Form: Local, Path: text}
}

// Candidates yields the files that Pkl tries for a target in the module from, in order. The first that exists is meant.
func (t Target) Candidates(from string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dir := filepath.Dir(from)
		if t.Form == Local {
			yield(beside(dir, t.Path))
			return
		}
		for t.Form == Upwards && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
			candidate := filepath.Join(dir, cmp.Or(t.Path, filepath.Base(from)))
			if candidate != from && !yield(candidate) {
				return
			}
		}
	}
}

func beside(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// BeforeWildcard cuts a glob down to the directory that holds all it can match.
func (t Target) BeforeWildcard() Target {
	if wildcard := strings.IndexAny(t.Path, "*?[{"); wildcard >= 0 {
		t.Path, _ = filepath.Split(t.Path[:wildcard])
	}
	return t
}
