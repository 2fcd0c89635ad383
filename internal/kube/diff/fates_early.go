package diff

import (
	"cmp"
	"slices"

	"fleetgen/internal/kube/argocd"
)

// An Application and the root notice a commit each in its own time. So an Application may sync early:
// with the new files of its folder, but with the options and the destination that it had before.

// earlyVersion is what the folder now has for an old object, as its unchanged Application sees it. It may be nil.
func (l *located) earlyVersion() *located {
	now := l.partner
	if now == nil || inChart(now.file.Path) {
		return nil
	}
	fallback := l.by.Destination.Namespace
	if l.address.id.Namespace != "" && cmp.Or(now.ID.Namespace, fallback) != cmp.Or(l.ID.Namespace, fallback) {
		return nil
	}
	return now
}

// isReadEarly is false for a chart's object, which changes only with its Application, and if the folder is gone.
func (l *located) isReadEarly() bool {
	return l.by != nil && !inChart(l.file.Path) && l.file.owner.keepsFolder()
}

// isMissedEarly reports whether an early sync finds an old object gone from the folder.
func (l *located) isMissedEarly() bool { return l.isReadEarly() && l.earlyVersion() == nil }

// earlyArrival is what an early sync writes over the old object, if it writes anything.
func (c *change) earlyArrival() (arrival argocd.Arrival, exists bool) {
	if c.old == nil || !c.old.isReadEarly() || c.old.earlyVersion() == nil {
		return argocd.Arrival{}, false
	}
	early := change{old: c.old, new: c.old.partner, fields: c.fields}
	if early.new != c.new {
		early.fields = differences(early.old, early.new)
	}
	arrival = early.arrival()
	arrival.To = c.old.by.Application
	return arrival, true
}

// noteEarlySync marks the old side's Applications that the new files put out of sync.
func (c *change) noteEarlySync() {
	if arrival, exists := c.earlyArrival(); exists && arrival.StartsSync() {
		c.old.by.startEarly()
	}
	if c.old != nil && c.old.isMissedEarly() && c.old.by.StartsSync(c.old.Object) {
		c.old.by.startEarly()
	}
	if c.new == nil || c.new.by == nil || inChart(c.new.file.Path) || argocd.IsHook(c.new.Object) {
		return
	}
	was, old := c.new.by.counterpart(), c.new.partner
	isNew := old == nil || old.by == nil || inChart(old.file.Path) || old.earlyVersion() == nil
	if isNew && was != nil && was.at.file.owner == c.new.file.owner {
		was.startEarly()
	}
}

// startEarly leaves out an Application that waits for a person, or that the root deletes.
func (d *deployer) startEarly() { d.syncsEarly = d.Automated && d.counterpart() != nil }

// worseIfEarly weighs an early sync against the outcome without one.
func (p *prediction) worseIfEarly(c *change, inOrder argocd.Outcome) argocd.Outcome {
	if inOrder.Fate == argocd.Created && c.new != nil && p.missesItsSync(c.new) {
		return argocd.Outcome{Fate: argocd.Refused, Reason: argocd.SyncedEarly}
	}
	if c.old == nil || c.old.by == nil || !c.old.by.syncsEarly || inOrder.Fate.Destroys() {
		return inOrder
	}
	if arrival, exists := c.earlyArrival(); exists {
		if early := arrival.Outcome(true); early.Fate.Destroys() {
			return early
		}
	}
	return inOrder
}

// missesItsSync reports whether a new object needs its Application's new destination, and an early sync may be the
// only one. Without selfHeal, Argo CD syncs once for each commit and sources, whatever else changes.
func (p *prediction) missesItsSync(object *located) bool {
	is := object.by
	if is == nil || !is.Automated || is.SelfHeal {
		return false
	}
	was := is.counterpart()
	if was == nil || !was.syncsEarly {
		return false
	}
	changesSource := func(field Field) bool {
		return overlaps(field.Path, []string{"spec", "source"}) || overlaps(field.Path, []string{"spec", "sources"})
	}
	takesNamespace := object.ID.Namespace == "" && object.address.id.Namespace != ""
	isMisplaced := p.destination(was) != p.destination(is) ||
		takesNamespace && was.Destination.Namespace != is.Destination.Namespace
	return isMisplaced && !slices.ContainsFunc(p.ofOld[was.at].fields, changesSource)
}
