package drift

import (
	"context"
	"net/http"
	"slices"

	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

const (
	dryRunManager = "fleetgen-drift"
	maxRereads    = 3
)

// setByServer is what an edit must leave alone.
var setByServer = []fieldpath.Path{
	keys("metadata", "managedFields"), keys("metadata", "resourceVersion"), keys("metadata", "generation"),
	keys("status"),
}

func (c *comparison) compareObject(ctx context.Context, it subject) error {
	desired := toSend(it)
	var live, expected client.Fields
	var err error
	for range maxRereads {
		live, err = c.client.Get(ctx, it.ref)
		if err != nil {
			return err
		}
		expected, err = c.expect(ctx, it.ref, desired, live)
		// A write between the two requests would pass for drift.
		if err != nil || live == nil || metadata(live, "resourceVersion") == metadata(expected, "resourceVersion") {
			break
		}
	}
	objection, rejected := rejection(err, it.Object)
	if rejected {
		c.find(Rejected, it, "the API server would reject it: %s", objection)
		err = nil
	}
	if live == nil {
		note := ""
		if client.IsNotFound(err) && it.ref.Namespaced {
			note = "its namespace does not exist"
			err = nil
		}
		c.missing(it, note)
		return err
	}
	if err == nil && !rejected {
		err = c.reportChanges(it, live, expected)
	}
	if err != nil {
		return err
	}
	return c.findOtherWriters(ctx, it, live)
}

// expect asks the server what it would store if git and the cluster's controllers were the only writers.
func (c *comparison) expect(ctx context.Context, ref client.Ref, desired, live client.Fields) (client.Fields, error) {
	options := client.ApplyOptions{Manager: dryRunManager, Force: true, DryRun: true}
	applied, err := c.client.Apply(ctx, ref, desired, options)
	if live == nil || err != nil && client.Code(err) != http.StatusUnprocessableEntity {
		return applied, err
	}
	// An apply only adds, so what git has dropped or a person has put in is still there.
	owners := ownershipOf(ref.ID(), live)
	if err != nil {
		// That alone may make the object invalid, as an old port does beside a new one of the same name.
		trimmed := without(live, owners.surplus(live, desired))
		return c.client.DryRunEdit(ctx, ref, live, mergeMaps(kinds.SchemaOf(ref.Group, ref.Kind), trimmed, desired))
	}
	surplus := owners.surplus(applied, desired)
	if len(surplus) == 0 {
		return applied, nil
	}
	// The server puts back those that were only defaults.
	trimmed := without(applied, surplus)
	defaulted, err := c.client.DryRunEdit(ctx, ref, without(live, setByServer), without(trimmed, setByServer))
	if client.IsRejected(err) {
		return trimmed, nil
	}
	return defaulted, err
}

func (c *comparison) reportChanges(it subject, live, expected client.Fields) error {
	id := it.ref.ID()
	before, err := significant(it, live)
	if err != nil {
		return err
	}
	after, err := significant(it, expected)
	if err != nil {
		return err
	}
	object, differs := diff.CompareObjects(
		&manifest.Object{ID: id, Fields: before},
		&manifest.Object{ID: id, Fields: after},
	)
	if !differs {
		return nil
	}
	owners := ownershipOf(id, live)
	for i := range object.Fields {
		field := &object.Fields[i]
		field.Managers, field.Note = owners.blame(live, *field)
		// The server has just accepted the change.
		field.Dangers = slices.DeleteFunc(field.Dangers, func(danger diff.Danger) bool {
			return danger.Rule == diff.ImmutableField
		})
		for i := range field.Dangers {
			field.Dangers[i].Message = "at the next sync, " + field.Dangers[i].Message
		}
	}
	object.Fields = slices.DeleteFunc(object.Fields, func(field diff.Field) bool { return it.ignoresAny(field.Managers) })
	if len(object.Fields) > 0 {
		c.report(it, object)
	}
	return nil
}

// significant is a stored object without its bookkeeping, and without what its Application ignores.
func significant(it subject, stored client.Fields) (client.Fields, error) {
	var ignored []fieldpath.Path
	for _, rule := range it.leaf.ignored {
		if rule.Selects(it.ref.ID()) {
			paths, err := rule.Paths(stored)
			if err != nil {
				return nil, advised{err, "Correct `argocd.ignoreDifferences`."}
			}
			ignored = append(ignored, paths...)
		}
	}
	return without(stored, append(ignored, bookkeeping...)), nil
}

func (it subject) ignoresAny(managers []string) bool {
	return slices.ContainsFunc(it.leaf.ignored, func(rule ignore.Rule) bool {
		return rule.Selects(it.ref.ID()) &&
			slices.ContainsFunc(managers, func(name string) bool { return slices.Contains(rule.ManagedFieldsManagers, name) })
	})
}
