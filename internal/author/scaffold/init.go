package scaffold

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

const templatesDir = "templates"

//go:embed starter
var starter embed.FS

// Init writes dir/templates, and a small fleet in dir/fleet unless there is one already.
// It returns the absolute paths of the files. It overwrites nothing, and on failure leaves nothing.
func Init(dir string, templates fs.FS) (created []string, err error) {
	dir = files.RealPath(dir)
	wanted, err := missingTemplates(filepath.Join(dir, templatesDir), templates)
	if err != nil {
		return nil, err
	}
	fleet, err := missingFleet(filepath.Join(dir, "fleet"))
	if err != nil {
		return nil, err
	}
	if wanted = append(wanted, fleet...); len(wanted) == 0 {
		return nil, problem.In(dir, "already has templates/ and fleet/").
			WithHint("Add leaves with `fleetgen new`, or renew the templates with `fleetgen init --upgrade`.")
	}
	return createAll(wanted)
}

func missingTemplates(dir string, templates fs.FS) ([]file, error) {
	shipped, err := filesOf(templates)
	if err != nil {
		return nil, err
	}
	var missing []file
	var different []string
	for _, template := range append(shipped, recordOf(shipped)) {
		target := template.under(dir)
		switch sum, err := checksumAt(os.DirFS(dir), template.path); {
		case err != nil:
			return nil, cannotRead(target.path, err)
		case sum == absent:
			missing = append(missing, target)
		case sum != checksum(template.content):
			different = append(different, template.path)
		}
	}
	if len(different) > 0 {
		return nil, problem.In(dir, "already holds other versions of %s", strings.Join(different, ", ")).
			WithHint("Nothing was written. Renew them with `fleetgen init --upgrade`.")
	}
	return missing, nil
}

func missingFleet(dir string) ([]file, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cannotRead(dir, err)
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") }) {
		return nil, nil
	}
	source, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	files, err := filesOf(source)
	for i := range files {
		files[i] = files[i].under(dir)
	}
	return files, err
}

func cannotRead(path string, err error) problem.Problem {
	return problem.In(path, "cannot be read: %v", files.Cause(err))
}
