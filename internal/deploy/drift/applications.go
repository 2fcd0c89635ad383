package drift

import (
	"context"
	"path"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

// applications is the live Applications, under both names that a tracking mark may give them.
type applications map[string][]manifest.Object

func listApplications(ctx context.Context, client *client.Client) ([]manifest.Object, error) {
	return listIfServed(ctx, client, "argoproj.io/v1alpha1", "Application", "")
}

func indexApplications(live []manifest.Object) applications {
	index := applications{}
	for _, application := range live {
		for _, name := range []string{application.ID.Name, application.ID.Namespace + "_" + application.ID.Name} {
			index[name] = append(index[name], application)
		}
	}
	return index
}

// output is where Argo CD finds the output directory.
type output struct{ repoURL, path string }

// leafReadBy returns the leaf whose folder one of the Applications reads.
func (c claims) leafReadBy(live []manifest.Object) (tree.ID, bool) {
	for _, application := range live {
		for out := range c.outputs {
			for _, dir := range client.DirectoriesRead(application.Fields, out.repoURL) {
				inside, below := strings.CutPrefix("/"+dir.Path, strings.TrimSuffix(path.Join("/", out.path), "/")+"/")
				if parts := strings.Split(inside, "/"); below && len(parts) == 3 && !strings.HasPrefix(inside, "_") {
					return tree.ID{App: parts[0], Env: parts[1], Cluster: parts[2]}, true
				}
			}
		}
	}
	return tree.ID{}, false
}

// hasSources holds for the Application of a leaf of charts alone, which reads no folder of the output.
func hasSources(application manifest.Object) bool {
	return manifest.At(application.Fields, "spec", "sources") != nil
}
