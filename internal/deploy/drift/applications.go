package drift

import (
	"context"
	"path"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

// applications is the live Applications, under both names that a tracking mark may give them.
type applications map[string][]manifest.Object

func listApplications(ctx context.Context, client *client.Client) ([]manifest.Object, error) {
	return listIfServed(ctx, client, argocd.APIVersion, argocd.ApplicationKind, "")
}

func indexApplications(live []manifest.Object) applications {
	index := applications{}
	for _, application := range live {
		for _, name := range argocd.TrackingNames(application.ID) {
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
			for _, dir := range argocd.DirectoriesRead(application.Fields, out.repoURL) {
				inside, below := strings.CutPrefix("/"+dir.Path, strings.TrimSuffix(path.Join("/", out.path), "/")+"/")
				if parts := strings.Split(inside, "/"); below && len(parts) == 3 && !strings.HasPrefix(inside, "_") {
					return tree.ID{App: parts[0], Env: parts[1], Cluster: parts[2]}, true
				}
			}
		}
	}
	return tree.ID{}, false
}
