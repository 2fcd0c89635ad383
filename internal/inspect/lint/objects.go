package lint

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// objectRule judges one object of a selected leaf, given all that the fleet puts into clusters.
type objectRule struct {
	name  problem.Rule
	check func(o *object, all *fleetObjects) []flaw
}

var objectRules = []objectRule{
	{rulenames.DoubledEntry, doubledEntries},
	{rulenames.PlainSecret, plainValues},
	{rulenames.PossibleClash, possibleClash},
	{rulenames.AutoscaledReplicas, autoscaledReplicas},
	{rulenames.DanglingSelector, danglingSelector},
	{rulenames.DanglingReference, danglingReferences},
}

// flaw is a finding that has yet to be traced from a field to the sources.
type flaw struct {
	field           fieldpath.Path // of keys and indexes
	message, remedy string
	otherLeaves     []string // that it affects, besides the object's own
	// onlyIfLiteral drops the flaw unless the sources spell out the field's value.
	onlyIfLiteral bool
}

// object is a manifest and where it comes from.
type object struct {
	manifest.Object
	leaf      *render.Leaf
	file      *render.File
	namespace string // in the cluster; empty if that is unknown, or there is none
}

// String leaves out the namespace, which would make one cause look different in every env.
func (o *object) String() string { return o.ID.Kind + "/" + o.ID.Name }

func (o *object) is(group, kind string) bool { return o.ID.Group == group && o.ID.Kind == kind }

func (o *object) text(keys ...string) string { return manifest.TextAt(o.Fields, keys...) }

// mayShareNamespace gives the benefit of the doubt where a namespace is unknown.
func (o *object) mayShareNamespace(namespace string) bool {
	return o.namespace == namespace || o.namespace == "" || namespace == ""
}

func parseObjects(ctx context.Context, leaves []render.Leaf) ([][]*object, error) {
	objects := make([][]*object, len(leaves))
	err := parallel.Each(ctx, len(leaves), runtime.GOMAXPROCS(0), func(i int) (err error) {
		objects[i], err = objectsOf(&leaves[i])
		return err
	})
	return objects, err
}

func objectsOf(leaf *render.Leaf) (objects []*object, err error) {
	for i, file := range leaf.Files {
		if len(file.Objects) == 0 {
			continue
		}
		parsed, err := manifest.Parse(file.Data)
		if err != nil {
			return nil, fmt.Errorf("cannot read the rendered %s: %w", file.Path, err)
		}
		for _, each := range parsed {
			placed, _ := leaf.Place(each.ID)
			objects = append(objects, &object{each, leaf, &leaf.Files[i], placed.Namespace})
		}
	}
	return objects, nil
}

func checkObjects(
	all *fleetObjects, selection tree.Selection, index *sources.Index, off map[problem.Rule]bool,
) (findings []problem.Finding) {
	for _, rule := range objectRules {
		if off[rule.name] {
			continue
		}
		for _, o := range all.objects {
			// A clash is shown at its second writer, even if only the first is selected.
			if !selection.Matches(o.leaf.ID) && rule.name != rulenames.PossibleClash {
				continue
			}
			for _, flaw := range rule.check(o, all) {
				at := locate(o, flaw.field, index.Layers(o.file.Module))
				if flaw.onlyIfLiteral && !at.literal {
					continue
				}
				finding := rulenames.Finding(rule.name, at.file, at.line, flaw.message, flaw.remedy)
				finding.Leaves = slices.Concat(flaw.otherLeaves, []string{o.leaf.String()})
				finding.Varies = true
				findings = append(findings, finding)
			}
		}
	}
	return findings
}
