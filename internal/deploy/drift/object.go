package drift

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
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
	t, expected, err := c.observe(ctx, it)
	if t == nil {
		return err
	}
	c.locked(func() { c.uids[manifest.TextAt(t.live, "metadata", "uid")] = true })
	_, rejected := rejection(err, it.Object)
	var changes diff.Object
	if err == nil && t.live != nil {
		changes, err = t.changes(expected)
	}
	// An object that needs no sync is not judged. Without an Application, either kind of apply may be in use.
	needsSync := err == nil && (t.live == nil || len(changes.Fields) > 0)
	if rejected || needsSync && it.leaf.application != nil {
		changes, err = c.judge(ctx, *t, changes)
	}
	if t.live == nil {
		note := ""
		if client.IsNotFound(err) && it.ref.Namespaced {
			note = "its namespace does not exist"
			err = nil
		}
		c.missing(it, note)
		return err
	}
	if err != nil {
		return err
	}
	if len(changes.Fields) > 0 {
		c.report(it, changes)
	}
	return c.findOtherWriters(ctx, it, t.live)
}

// observe reads the live object, and works out what it should be. The trial is nil if it did not get that far.
func (c *comparison) observe(ctx context.Context, it subject) (t *trial, expected client.Fields, err error) {
	for range maxRereads {
		t = &trial{subject: it, client: c.client, desired: toSend(it)}
		if t.live, err = c.client.Get(ctx, it.ref); err != nil {
			return nil, nil, err
		}
		if it.leaf.settings.HasOption("RespectIgnoreDifferences=true") {
			ignored, err := it.ignoredIn(t.desired)
			if err != nil {
				return nil, nil, err
			}
			t.desired, _ = ignore.Keep(t.desired, t.live, ignored).(client.Fields)
		}
		expected, err = c.expect(ctx, *t)
		// A write between the two requests would pass for drift.
		if err != nil || t.live == nil || metadata(t.live, "resourceVersion") == metadata(expected, "resourceVersion") {
			break
		}
	}
	return t, expected, err
}

// judge reports an object that the sync would fail on. If no changes are known yet, it returns those of the sync.
func (c *comparison) judge(ctx context.Context, t trial, changes diff.Object) (diff.Object, error) {
	verdict, err := t.sync(ctx)
	objection, rejected := rejection(err, t.Object)
	switch {
	case rejected:
		c.find(Rejected, t.subject, "the API server would reject it: %s", objection)
		return changes, nil
	case verdict.refused != "":
		c.find(Rejected, t.subject, "the sync would fail, because %s", verdict.refused)
		return changes, nil
	case err == nil && t.live != nil && len(changes.Fields) == 0:
		changes, err = t.changes(verdict.stored)
	}
	if verdict.recreated != "" {
		changes.Note = "the next sync deletes it and creates it anew, because " + string(verdict.recreated)
	}
	return changes, err
}

// expect asks the server what it would store if git and the cluster's controllers were the only writers.
func (c *comparison) expect(ctx context.Context, t trial) (client.Fields, error) {
	options := client.ApplyOptions{Manager: dryRunManager, Force: true, DryRun: true}
	applied, err := c.client.Apply(ctx, t.ref, t.desired, options)
	if t.live == nil {
		return applied, err
	}
	if client.IsUnknownField(err) && t.validation() == client.DropUnknown {
		c.locked(func() { c.leftOut.UnknownFields = append(c.leftOut.UnknownFields, t.ref.ID().String()) })
	}
	// An apply only adds, so what git has dropped or a person has put in is still there.
	// That alone may make the object invalid, as an old port does beside a new one of the same name.
	if client.Code(err) == http.StatusUnprocessableEntity {
		applied, err = c.client.DryRunEdit(ctx, t.ref, t.live, t.merged(), client.RefuseUnknown)
		if err == nil {
			return applied, nil
		}
	}
	// A client-side apply drops the defaults of a union's other members, and allows repeated keys in a list.
	if client.IsRejected(err) && t.method() != argocd.ServerSideApply {
		applied, err = t.threeWay(ctx, t.desired)
	}
	if err != nil {
		return nil, err
	}
	surplus := ownershipOf(t.ref.ID(), t.live).surplus(applied, t.desired)
	if len(surplus) == 0 {
		return applied, nil
	}
	// The server puts back those that were only defaults.
	trimmed := without(applied, surplus)
	from, to := without(t.live, setByServer), without(trimmed, setByServer)
	defaulted, err := c.client.DryRunEdit(ctx, t.ref, from, to, client.RefuseUnknown)
	if client.IsRejected(err) {
		return trimmed, nil
	}
	return defaulted, err
}

// changes has no fields if the live object is as expected.
func (t trial) changes(expected client.Fields) (diff.Object, error) {
	it, id, live := t.subject, t.ref.ID(), t.live
	var marks []fieldpath.Path
	for _, label := range argocd.InstanceLabels(t.liveObject(), it.Object, it.leaf.settings.ID) {
		marks = append(marks, keys("metadata", "labels", label))
	}
	if argocd.IsApplication(id) {
		marks = append(marks, keys("operation")) // a sync that is under way
		expected = maps.Clone(expected)
		expected["spec"] = ignore.WithoutOmitted(expected["spec"], live["spec"])
	}
	before, err := significant(it, without(live, marks))
	if err != nil {
		return diff.Object{}, err
	}
	after, err := significant(it, without(expected, marks))
	if err != nil {
		return diff.Object{}, err
	}
	object, _ := diff.CompareObjects(&manifest.Object{ID: id, Fields: before}, &manifest.Object{ID: id, Fields: after})
	owners := ownershipOf(id, live)
	for i := range object.Fields {
		field := &object.Fields[i]
		field.Managers, field.Note = owners.blame(live, *field)
		// The server has the last word on that.
		field.Dangers = slices.DeleteFunc(field.Dangers, func(danger diff.Danger) bool {
			return danger.Rule == diff.ImmutableField
		})
		for i := range field.Dangers {
			field.Dangers[i].Message = "at the next sync, " + field.Dangers[i].Message
		}
	}
	object.Fields = slices.DeleteFunc(object.Fields, func(field diff.Field) bool { return it.ignoresAny(field.Managers) })
	return object, nil
}

// significant is a stored object without its bookkeeping, and without what its Application ignores.
func significant(it subject, stored client.Fields) (client.Fields, error) {
	ignored, err := it.ignoredIn(stored)
	return without(stored, append(ignored, bookkeeping...)), err
}

func (it subject) ignoredIn(object client.Fields) (ignored []fieldpath.Path, err error) {
	for _, rule := range it.leaf.ignored {
		if rule.Selects(it.ref.ID()) {
			paths, err := rule.Paths(object)
			if err != nil {
				return nil, advised{err, "Correct `argocd.ignoreDifferences`."}
			}
			ignored = append(ignored, paths...)
		}
	}
	return ignored, nil
}

func (it subject) ignoresAny(managers []string) bool {
	return slices.ContainsFunc(it.leaf.ignored, func(rule ignore.Rule) bool {
		return rule.Selects(it.ref.ID()) &&
			slices.ContainsFunc(managers, func(name string) bool { return slices.Contains(rule.ManagedFieldsManagers, name) })
	})
}
