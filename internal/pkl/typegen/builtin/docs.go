package builtin

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// The doc comments of the types: docs/MODULE.txt for each module, and docs/shared.txt for all of them.
//
//	Class, OtherClass: What they are.
//	  field: What it means.
//
// A heading may lack the text, to share fields alone. The fields under the heading `*` serve every class.
//
//go:embed docs/*.txt
var docFiles embed.FS

const (
	anyModule = "shared"
	anyClass  = "*"
)

// subject is what a line describes: a field, or a class if field is empty.
type subject struct{ module, class, field string }

func (s subject) String() string {
	return strings.TrimSuffix(s.module+"."+s.class+"."+s.field, ".")
}

type docs map[subject]string

func readDocs(files fs.FS) (docs, error) {
	names, err := fs.Glob(files, "docs/*.txt")
	if err != nil {
		return nil, err
	}
	all := docs{}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if err := all.add(strings.TrimSuffix(path.Base(name), ".txt"), string(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, nil
}

func (d docs) add(module, file string) error {
	var classes []string
	for line := range strings.Lines(file) {
		name, text, hasText := strings.Cut(strings.TrimSpace(line), ": ")
		field := name
		if !strings.HasPrefix(line, " ") {
			classes, field = strings.Split(name, ", "), ""
		}
		if !hasText {
			continue
		}
		for _, class := range classes {
			about := subject{module, class, field}
			if d[about] != "" {
				return fmt.Errorf("%s has two lines", about)
			}
			d[about] = text
		}
	}
	return nil
}

// find returns the key of the most specific line for a subject.
func (d docs) find(s subject) (subject, bool) {
	for _, module := range []string{s.module, anyModule} {
		for _, class := range []string{s.class, anyClass} {
			if key := (subject{module, class, s.field}); d[key] != "" {
				return key, true
			}
		}
	}
	return subject{}, false
}

// declaration is a class or one of its rendered fields, in a module's source.
type declaration struct {
	subject
	start int // with its doc comment, if it has one
}

func declarationsOf(file, source string) ([]declaration, error) {
	members, err := syntax.Parse(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	module := strings.TrimSuffix(file, ".pkl")
	var found []declaration
	for _, class := range members {
		if !class.Declares(syntax.Class) {
			continue
		}
		found = append(found, declaration{subject{module, class.Name, ""}, class.Start})
		for _, field := range class.Declared.Body.Members {
			if field.Kind == syntax.Property && !field.Has("hidden") {
				found = append(found, declaration{subject{module, class.Name, field.Name}, field.Start})
			}
		}
	}
	return found, nil
}

// addDocs puts a doc comment on each class and field of the modules. It works on their text because classes
// of one shape are merged as they are generated, which comments that differ would prevent.
func addDocs(modules map[string][]byte) error {
	lines, err := readDocs(docFiles)
	if err != nil {
		return err
	}
	for file, content := range modules {
		source := string(content)
		declarations, err := declarationsOf(file, source)
		if err != nil {
			return err
		}
		var documented []byte
		copied := 0
		for _, d := range declarations {
			if key, found := lines.find(d.subject); found {
				documented = append(documented, source[copied:d.start]+"\n"+edit.DocComment(lines[key])...)
				copied = d.start
			}
		}
		modules[file] = append(documented, source[copied:]...)
	}
	return nil
}
