package lint

import (
	"fmt"
	"path"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func oversizedLeaf(o *object, _ *cluster) []flaw {
	if !o.isLeafApplication() {
		return nil
	}
	var size int
	var largest render.File
	for _, file := range o.leaf.Files {
		if path.Dir(file.Path) != o.leaf.String() || !manifest.IsManifestFile(file.Path) {
			continue
		}
		size += len(file.Data)
		if len(file.Data) > len(largest.Data) {
			largest = file
		}
	}
	if size <= argocd.MaxDirectoryBytes {
		return nil
	}
	return []flaw{{
		message: fmt.Sprintf("%s has more than the %s of manifests that Argo CD reads from a folder",
			o, humanize.Bytes(argocd.MaxDirectoryBytes)),
		remedy: fmt.Sprintf("They come to %s, and the largest file is %s. ", humanize.Bytes(uint64(size)), largest.Path) +
			"Split the app, or raise the repo server's --max-combined-directory-manifests-size and disable this rule.",
	}}
}
