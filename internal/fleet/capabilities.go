package fleet

import (
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
)

// customAPIs holds, by clusterName, the APIs that the fleet's CRDs add.
type customAPIs map[string]map[string]bool

func (c customAPIs) add(cluster string, apis []string) {
	if c[cluster] == nil {
		c[cluster] = map[string]bool{}
	}
	for _, api := range apis {
		c[cluster][api] = true
	}
}

func (c customAPIs) addLeaves(leaves []render.Leaf) error {
	byText := map[string][]string{} // CRDs are big, and most clusters get the same ones
	for _, leaf := range leaves {
		for _, file := range leaf.Files {
			if !slices.ContainsFunc(file.Objects, argocd.IsCRD) {
				continue
			}
			apis, known := byText[string(file.Data)]
			if !known {
				objects, err := manifest.Parse(file.Data)
				if err != nil {
					return fmt.Errorf("cannot read the CRDs in %s: %w", file.Path, err)
				}
				apis = apisDefinedBy(objects)
				byText[string(file.Data)] = apis
			}
			c.add(leaf.ClusterName, apis)
		}
	}
	return nil
}

func (c customAPIs) addCharts(installation Installation) {
	for _, release := range installation.Releases {
		c.add(installation.Cluster.ClusterName, apisDefinedBy(release.Objects))
	}
}

// capabilitiesOf is what Argo CD will find in a cluster, as far as the fleet tells.
func (c customAPIs) capabilitiesOf(cluster render.Facts) helm.Capabilities {
	version, _ := validate.ParseVersion(cluster.KubeVersion) // the template has checked it
	apis := slices.Concat(validate.ServedAPIs(version), cluster.APIVersions)
	apis = slices.AppendSeq(apis, maps.Keys(c[cluster.ClusterName]))
	slices.Sort(apis)
	return helm.Capabilities{KubeVersion: cluster.KubeVersion, APIVersions: slices.Compact(apis)}
}

func apisDefinedBy(objects []manifest.Object) (apis []string) {
	for _, object := range objects {
		if !argocd.IsCRD(object.ID) {
			continue
		}
		spec := object.Fields["spec"]
		for _, version := range manifest.ListAt(spec, "versions") {
			if served, _ := manifest.At(version, "served").(bool); served {
				apiVersion := manifest.TextAt(spec, "group") + "/" + manifest.TextAt(version, "name")
				apis = append(apis, apiVersion, apiVersion+"/"+manifest.TextAt(spec, "names", "kind"))
			}
		}
	}
	return apis
}
