package argocd

import (
	"path"

	"fleetgen/internal/base/repourl"
	"fleetgen/internal/kube/manifest"
)

// Directory is a folder of a repository that an Application reads.
type Directory struct {
	Path     string
	Recurses bool
}

// DirectoriesRead returns what an Application reads of one repository.
func DirectoriesRead(application manifest.Value, repoURL string) (directories []Directory) {
	sources := manifest.ListAt(application, "spec", "sources")
	if len(sources) == 0 {
		sources = []manifest.Value{manifest.At(application, "spec", "source")}
	}
	for _, source := range sources {
		url := manifest.TextAt(source, "repoURL")
		dir := manifest.TextAt(source, "path")
		recurses, _ := manifest.At(source, "directory", "recurse").(bool)
		if repourl.MayBeSame(url, repoURL) {
			directories = append(directories, Directory{path.Clean(dir), recurses})
		}
	}
	return directories
}
