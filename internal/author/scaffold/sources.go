package scaffold

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"fleetgen/internal/author/change"
)

const templateModule = "AppEnvCluster.pkl"

// Sources is the content of files that do not exist yet, by absolute path.
type Sources map[string][]byte

// Create writes all the files or none, and overwrites nothing.
func (s Sources) Create() error {
	var set change.Set
	set.CreateAll(s)
	_, err := set.Apply()
	return err
}

// Templates returns the files of dir/templates, or none if it has a version of the template already.
func Templates(dir string, templates fs.FS) (Sources, error) {
	sources := Sources{}
	if _, err := os.Stat(filepath.Join(dir, templatesDir, templateModule)); err == nil {
		return sources, nil
	}
	missing, err := missingTemplates(filepath.Join(dir, templatesDir), templates)
	for _, template := range missing {
		sources[template.path] = template.content
	}
	return sources, err
}

// TemplateURI is how a root module in fleetDir names the template in dir/templates.
func TemplateURI(fleetDir, dir string) string {
	relative, _ := filepath.Rel(fleetDir, filepath.Join(dir, templatesDir, templateModule)) // both are absolute
	return filepath.ToSlash(relative)
}

// MinimalRoot is a root module that adds nothing to its leaves.
func MinimalRoot(templateURI string) []byte {
	const comment = "// The root module: what every app has, in every env, on every cluster."
	return fmt.Appendf(nil, "%s\namends %q\n", comment, templateURI)
}
