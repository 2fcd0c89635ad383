package tree

import (
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
)

// The files by which a directory of fleetgen's templates is known.
const (
	TemplateName = "AppEnvCluster.pkl"
	BaseModule   = "k8s/base.pkl"
)

// IsTemplate reports whether a module is a copy of fleetgen's template.
func IsTemplate(module string) bool {
	return filepath.Base(module) == TemplateName && files.Exists(filepath.Join(filepath.Dir(module), BaseModule))
}

// Templates returns the directory of the template that a module builds on, or "" if it builds on none.
func (f *Fleet) Templates(module string) string {
	modules := f.headers.follow(module, "").modules
	if i := slices.IndexFunc(modules, IsTemplate); i >= 0 {
		return filepath.Dir(modules[i])
	}
	return ""
}
