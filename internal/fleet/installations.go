package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// Installation is what the charts of one Application put into a cluster.
type Installation struct {
	helm.Result
	Owner *render.Leaf
	File  *render.File // that holds the Application
	// Cluster describes the destination. A hand-written Application's need not be its leaf's cluster.
	Cluster render.Facts
}

func resultsOf(installations []Installation) (results []helm.Result) {
	for _, each := range installations {
		results = append(results, each.Result)
	}
	return results
}

func applicationsOf(leaves []render.Leaf) (installations []Installation, err error) {
	for i := range leaves {
		leaf := &leaves[i]
		for j, file := range leaf.Files {
			if !slices.ContainsFunc(file.Objects, argocd.IsApplication) {
				continue
			}
			apps, err := helm.ApplicationsIn(leaf.String(), file.Data)
			if err != nil {
				return nil, fmt.Errorf("cannot read the Applications in %s: %w", file.Path, err)
			}
			for _, app := range apps {
				destination := manifest.At(app.Fields, "spec", "destination")
				address := cmp.Or(manifest.TextAt(destination, "server"), manifest.TextAt(destination, "name"))
				result := helm.Result{Application: app, Destination: address}
				installations = append(installations, Installation{result, leaf, &leaf.Files[j], leaf.Facts})
			}
		}
	}
	return installations, nil
}

// findDestinations knows a cluster by its name, and by the address that its leaves' own Applications give.
func findDestinations(installations []Installation, leaves []render.Leaf) {
	clusters := map[string]render.Facts{}
	for _, leaf := range leaves {
		clusters[leaf.ClusterName] = leaf.Facts
	}
	for _, each := range installations {
		if each.isGenerated() {
			clusters[each.Destination] = each.Owner.Facts
		}
	}
	for i, each := range installations {
		if each.isGenerated() || each.Destination == argocd.InClusterName || each.Destination == argocd.InClusterServer {
			continue
		}
		cluster := clusters[each.Destination]
		cluster.ClusterName = cmp.Or(cluster.ClusterName, each.Destination)
		if cluster.ClusterName != each.Owner.ClusterName {
			cluster.Application = render.Application{}
			installations[i].Cluster = cluster
		}
	}
}

// isGenerated tells the leaf's own Application from hand-written ones among its objects.
func (i Installation) isGenerated() bool { return i.File.Path == i.Owner.Application.File }

func (i Installation) hasCharts() bool { return len(i.Releases)+len(i.Faults) > 0 }

// ChartWarnings joins what was doubtful in the installations.
func ChartWarnings(installations []Installation) (warnings problem.List) {
	for _, each := range installations {
		warnings = append(warnings, each.Warnings...)
		if !each.isGenerated() {
			continue
		}
		for _, chart := range each.Owner.RenderedCharts {
			for _, text := range chart.Warnings {
				message, hint, _ := strings.Cut(text, "\n")
				warnings = append(warnings, problem.Problem{Message: message, Hint: hint, Leaves: []string{each.Leaf}})
			}
		}
	}
	return warnings.Merged()
}

// ChartFaults says why some of the installations' charts do not render.
func ChartFaults(installations []Installation) (faults problem.List) {
	for _, each := range installations {
		faults = append(faults, problem.Of(each.Faults)...)
	}
	return faults.Merged()
}
