// Package drift compares rendered objects with live clusters. It only reads, and makes dry runs.
package drift

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

const clustersAtOnce = 16

// Result is how clusters differ from the render. In its objects the old side is live and the new side rendered:
// an added object is missing from its cluster, and a removed one is no longer rendered.
type Result struct {
	diff.Result
	Clusters []string
	Findings []Finding
	Failures []Failure // if there are any, the rest is incomplete
}

// The rules of findings.
const (
	Rejected   = "rejected"
	TwoWriters = "two-writers"
)

// Finding is trouble with an object that a diff does not express.
type Finding struct {
	Rule, Leaf, File string
	ID               manifest.ID
	Message          string
}

// Failure is why a cluster, or a part of it, could not be compared.
type Failure struct {
	Cluster string
	Err     error
}

// Compare queries the clusters in parallel. One that fails does not stop the others.
func Compare(ctx context.Context, clusters []Cluster, connect Connector) *Result {
	surveys := make([]survey, len(clusters))
	onHub := sync.OnceValue(func() []manifest.Object { return hubApplications(ctx, clusters, connect) })
	var group errgroup.Group
	group.SetLimit(clustersAtOnce)
	for i := range clusters {
		group.Go(func() error {
			surveys[i].Cluster, surveys[i].onHub = clusters[i], onHub
			surveys[i].run(ctx, connect)
			return nil
		})
	}
	_ = group.Wait() // each survey keeps its failures

	result := &Result{}
	for i := range surveys {
		s := &surveys[i]
		result.Clusters = append(result.Clusters, s.Name)
		result.Owners = append(result.Owners, s.compared...)
		result.Objects = append(result.Objects, s.objects...)
		result.Findings = append(result.Findings, s.findings...)
		for _, err := range s.summariseFailures() {
			result.Failures = append(result.Failures, Failure{s.Name, err})
		}
	}
	for _, object := range result.Objects {
		result.Owners = append(result.Owners, object.Owner)
	}
	slices.Sort(result.Owners)
	result.Owners = slices.Compact(result.Owners)
	slices.SortStableFunc(result.Objects, func(a, b diff.Object) int { return cmp.Or(cmp.Compare(a.Owner, b.Owner), byID(a.ID, b.ID)) })
	// A hub that is also a destination is searched twice.
	result.Objects = slices.CompactFunc(result.Objects, func(a, b diff.Object) bool {
		return a.Action == diff.Removed && b.Action == diff.Removed && a.Owner == b.Owner && a.ID == b.ID
	})
	slices.SortFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Leaf, b.Leaf), byID(a.ID, b.ID), cmp.Compare(a.Message, b.Message))
	})
	return result
}

// hubApplications leaves a failure for the hub's own survey to report.
func hubApplications(ctx context.Context, clusters []Cluster, connect Connector) (live []manifest.Object) {
	if at := slices.IndexFunc(clusters, func(c Cluster) bool { return c.IsHub }); at >= 0 {
		if client, err := connect(clusters[at]); err == nil {
			live, _ = listApplications(ctx, client)
		}
	}
	return live
}

func byID(a, b manifest.ID) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}
