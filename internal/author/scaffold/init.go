package scaffold

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/author/change"
	"fleetgen/internal/author/seal"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

const templatesDir = "templates"

//go:embed starter
var starter embed.FS

// Initialized tells what was written, by absolute path.
type Initialized struct {
	Created  []string  // the templates and the fleet's modules
	Pipeline *Pipeline // if one was asked for
}

// Init writes dir/templates, and a small fleet in dir/fleet unless there is one already.
// It overwrites nothing, and on failure leaves nothing.
func Init(dir string, templates fs.FS) (Initialized, error) {
	set, err := planInit(dir, templates)
	if err != nil {
		return Initialized{}, err
	}
	if _, err := set.Apply(); err != nil {
		return Initialized{}, err
	}
	return Initialized{Created: set.Paths()}, nil
}

// InitWithPipeline writes a CI service's pipeline for the fleet in dir. If there is no fleet, it does [Init] too.
func InitWithPipeline(dir string, templates fs.FS, options PipelineOptions) (Initialized, error) {
	fleet, exists := findFleet(dir)
	pipeline, err := planPipeline(options, dir, fleet)
	if err != nil {
		return Initialized{}, err
	}
	set := &change.Set{}
	if !exists {
		set, err = planInit(dir, templates)
		if err != nil {
			return Initialized{}, err
		}
	}
	done := Initialized{Created: set.Paths(), Pipeline: pipeline}
	if !pipeline.Exists {
		set.Create(pipeline.Path, pipeline.content)
	}
	if _, err := set.Apply(); err != nil {
		return Initialized{}, err
	}
	return done, nil
}

// findFleet returns the fleet in or around dir, or else where Init would put one.
func findFleet(dir string) (fleet string, exists bool) {
	usual := filepath.Join(dir, "fleet")
	for _, candidate := range []string{usual, dir} {
		if found, _, err := tree.Locate([]string{candidate}); err == nil {
			return found, true
		}
	}
	return usual, false
}

func planInit(dir string, templates fs.FS) (*change.Set, error) {
	dir = files.RealPath(dir)
	wanted, err := missingTemplates(filepath.Join(dir, templatesDir), templates)
	if err != nil {
		return nil, err
	}
	fleet, err := missingFleet(filepath.Join(dir, "fleet"))
	if err != nil {
		return nil, err
	}
	wanted = append(wanted, fleet...)
	if len(wanted) == 0 {
		return nil, problem.In(dir, "already has templates/ and fleet/").
			WithHint("Add leaves with `fleetgen new`, or renew the templates with `fleetgen init --upgrade`.")
	}
	return creating(wanted), nil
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
		found, err := seal.Read(os.DirFS(dir), template.path)
		switch {
		case err != nil:
			return nil, cannotRead(target.path, err)
		case !found.Exists:
			missing = append(missing, target)
		case found.State(seal.Checksum(template.content), "") != seal.Current:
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
	modules, err := filesOf(source)
	for i := range modules {
		modules[i] = modules[i].under(dir)
	}
	return modules, err
}
