package lint

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// objectRule judges one object of a selected leaf, given all that the fleet puts into clusters.
type objectRule struct {
	Rule
	check func(o *object, w *world) []flaw
}

func objectRules() []objectRule {
	return []objectRule{
		{DoubledEntry, doubledEntries},
		{PlainSecret, plainValues},
		{PossibleClash, possibleClash},
		{AutoscaledReplicas, autoscaledReplicas},
		{DanglingSelector, danglingSelector},
		{DanglingReference, danglingReferences},
	}
}

// flaw is a finding that has yet to be traced from a field to the sources.
type flaw struct {
	field           fieldpath.Path // of keys and indexes
	message, remedy string
	rival           []tree.ID // other leaves that it affects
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
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range leaves {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				objects[i], err = objectsOf(&leaves[i])
			}
			return err
		})
	}
	return objects, group.Wait()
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

func checkObjects(ctx context.Context, input *Input, whole *render.Render, sources *sources) (findings []Finding, err error) {
	w, err := newWorld(ctx, input, whole, sources)
	if err != nil {
		return nil, err
	}
	for _, rule := range objectRules() {
		if input.Off[rule.Rule] {
			continue
		}
		for _, o := range w.objects {
			// A clash is shown at its second writer, even if only the first is selected.
			if !input.Selection.Matches(o.leaf.ID) && rule.Rule != PossibleClash {
				continue
			}
			for _, flaw := range rule.check(o, w) {
				at := sources.locate(o, flaw.field)
				if flaw.onlyIfLiteral && !at.literal {
					continue
				}
				findings = append(findings, Finding{
					Rule: rule.Rule, File: at.file, Line: at.line, Message: flaw.message, Remedy: flaw.remedy,
					Leaves: append(flaw.rival, o.leaf.ID), computed: true,
				})
			}
		}
	}
	return findings, nil
}
