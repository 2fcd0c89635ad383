package diff

import (
	"cmp"
	"slices"
	"sync"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// change is one object of a cluster. old or new is nil on a side that does not deploy it.
type change struct {
	old, new  *located
	fields    []Field
	departure argocd.Outcome // what its old Application does with it
	argocd.Outcome
	dangers []Danger
}

// latest is the new version, if there is one.
func (c *change) latest() *located { return cmp.Or(c.new, c.old) }

// prediction finds the facts from which package argocd derives the fates.
type prediction struct {
	*atlas
	changes        []*change
	ofOld          map[*located]*change
	remainingRoots func() roots
}

// predict returns the fates, and puts their dangers and notes on the owners' objects.
func (f Fleet) predict(owners []*owner) []Fate {
	readNamespaces(owners)
	var before, after []*located
	for _, o := range owners {
		before = append(before, o.before...)
		after = append(after, o.after...)
	}
	all := slices.Concat(before, after)
	p := &prediction{atlas: newAtlas(f, owners, all), ofOld: map[*located]*change{}}
	p.remainingRoots = sync.OnceValue(func() roots { return rootsOf(owners) })
	for _, object := range all {
		object.address = p.addressOf(object)
	}
	p.match(before, after)
	for _, c := range p.changes {
		c.departure = p.departure(c.old)
		c.noteSync()
		c.noteEarlySync()
	}
	for _, c := range p.changes {
		c.Outcome = p.worseIfEarly(c, p.outcome(c))
	}
	p.stopLaterWaves()
	p.emptyNamespaces()
	p.remark()
	return p.fates()
}

// match pairs the two sides' objects by their addresses.
func (p *prediction) match(before, after []*located) {
	pairs := newPairing(len(before), len(after))
	joinAlike(pairs, before, after, func(object *located) address { return object.address },
		func(a, b *located) bool { return a.partner == b && !inTwoArgoCDs(a, b) },
		func(a, b *located) bool { return !inTwoArgoCDs(a, b) },
	)
	for _, pair := range pairs.list() {
		c := &change{}
		if pair.old >= 0 {
			c.old = before[pair.old]
			p.ofOld[c.old] = c
		}
		if pair.new >= 0 {
			c.new = after[pair.new]
		}
		if pair.common() {
			c.old.other, c.new.other = c.new, c.old
			c.fields = differences(c.old, c.new)
		}
		p.changes = append(p.changes, c)
	}
}

// inTwoArgoCDs reports whether two Applications of one name live apart, each in the cluster that it deploys to.
func inTwoArgoCDs(a, b *located) bool {
	livesThere := func(object *located) bool {
		return object.deploys != nil && object.deploys.isOwn() && object.deploys.Destination.InCluster()
	}
	return livesThere(a) && livesThere(b) && folderName(a.file.Path) != folderName(b.file.Path)
}

// differences leaves out how the namespace is spelt, which is the same in the cluster.
func differences(old, updated *located) []Field {
	var fields []Field
	if old.partner != updated {
		object, _ := CompareObjects(&old.Object, &updated.Object)
		fields = object.Fields
	} else if old.entry != nil {
		fields = slices.Clone(old.entry.Fields)
	}
	return slices.DeleteFunc(fields, func(field Field) bool {
		return len(field.Path) == 2 && overlaps(field.Path, []string{"metadata", "namespace"})
	})
}

// departure is what becomes of an old object at the hands of what deployed it. It is zero if that goes on doing so.
func (p *prediction) departure(old *located) argocd.Outcome {
	if old == nil || old.file.failure() != "" {
		return argocd.Outcome{}
	}
	if old.by != nil {
		return p.departureFrom(old.by, old)
	}
	switch fromRoot := inRoot(old.file.Path); {
	case old.other != nil && (fromRoot || old.other == old.partner || old.other.by != nil):
		return argocd.Outcome{}
	case !fromRoot:
		return argocd.Outcome{Fate: argocd.Deleted, Reason: argocd.NotRendered}
	case p.emptiesRoot(old):
		return argocd.Outcome{Fate: argocd.Unmanaged, Reason: argocd.RootEmptied}
	}
	return argocd.Departure{Object: old.Object, From: root, Now: &root}.Outcome()
}

func (p *prediction) departureFrom(by *deployer, old *located) argocd.Outcome {
	departure := argocd.Departure{Object: old.Object, From: by.Application}
	now := by.counterpart()
	switch {
	case p.departure(by.at).Fate == argocd.Deleted:
		if now != nil && !by.Cascades && old.other != nil && old.other.by == now {
			return argocd.Outcome{} // it comes back under its name, and finds its objects
		}
	case now == nil:
		departure.Orphaned = true
	case old.other != nil && old.other.by == now:
		return argocd.Outcome{}
	default:
		departure.Now = &now.Application
		departure.Retargeted = p.destination(by) != p.destination(now)
		departure.Emptied = now.isEmpty()
	}
	departure.SeenEarly = old.isMissedEarly()
	return departure.Outcome()
}

// emptiesRoot reports whether the root that held an object is known to be left without a folder.
// An Argo CD in each cluster has a root for that cluster's folder; a hub may have one for all.
func (p *prediction) emptiesRoot(old *located) bool {
	if p.Partial {
		return false
	}
	hasOwnRoot := old.deploys != nil && old.deploys.Destination.InCluster()
	remaining := p.remainingRoots()
	if !hasOwnRoot {
		return len(remaining.folders) == 0
	}
	return !remaining.hub && !remaining.folders[folderName(old.file.Path)]
}

// noteSync marks the Applications that the change puts out of sync.
func (c *change) noteSync() {
	if reason := c.departure.Reason; (reason == argocd.Pruned || reason == argocd.Spared) && c.old.by != nil {
		if now := c.old.by.counterpart(); now != nil && now.StartsSync(c.old.Object) {
			now.syncs = true
		}
	}
	if c.new == nil {
		return
	}
	if by := c.new.by; by != nil {
		byHand := !by.Automated && (c.old == nil || len(c.fields) > 0) && argocd.IsHook(c.new.Object)
		by.syncs = by.syncs || byHand || c.arrival().StartsSync()
	}
	// Charts that are not rendered may change with their Application's sources.
	if d := c.new.deploys; d != nil && d.hasUnseenCharts() {
		changesSources := func(field Field) bool { return overlaps(field.Path, []string{"spec", "sources"}) }
		d.syncs = d.syncs || c.old == nil || slices.ContainsFunc(c.fields, changesSources)
	}
}

func (c *change) arrival() argocd.Arrival {
	arrival := argocd.Arrival{Object: c.new.Object, Departure: c.departure, Differs: len(c.fields) > 0}
	arrival.To, _ = c.new.application()
	if c.old == nil {
		return arrival
	}
	arrival.Live = c.old.Object
	arrival.Immutable = slices.ContainsFunc(c.fields, isImmutable)
	arrival.Loss = c.loss()
	if c.old.by != nil {
		arrival.From = c.old.by.Application
	}
	return arrival
}

func (p *prediction) outcome(c *change) argocd.Outcome {
	if c.old != nil && p.runsOnDeletion(c.old) {
		if inChart(c.old.file.Path) || c.old.partner != nil {
			return argocd.Outcome{Fate: argocd.Created, Reason: argocd.RunsOnDeletion}
		}
		return argocd.Outcome{Fate: argocd.Refused, Reason: argocd.HookUnreadable}
	}
	if c.new == nil {
		return c.departure
	}
	if c.new.file.failure() != "" && c.old == nil {
		return argocd.Outcome{Fate: argocd.Updated, Reason: argocd.HasChanged}
	}
	if c.new.by != nil {
		return c.arrival().Outcome(c.new.by.syncs)
	}
	if c.old != nil && c.old.by != nil { // it is still rendered, but no Application is left to deploy it
		return c.departure
	}
	return c.arrival().Outcome(c.old == nil || len(c.fields) > 0 || c.departure.Fate != "")
}

func (p *prediction) runsOnDeletion(old *located) bool {
	return old.by != nil && argocd.IsDeleteHook(old.Object) && p.departure(old.by.at).Fate == argocd.Deleted
}

// stopLaterWaves holds back what an Application would write after a wave in which its sync fails.
func (p *prediction) stopLaterWaves() {
	failures := map[*deployer]int{}
	for _, c := range p.changes {
		if c.new == nil || c.new.by == nil || !c.Reason.FailsSync() {
			continue
		}
		wave := argocd.Wave(c.new.Object)
		if first, known := failures[c.new.by]; !known || wave < first {
			failures[c.new.by] = wave
		}
	}
	for _, c := range p.changes {
		if c.Fate != argocd.Created && c.Fate != argocd.Updated || argocd.IsHook(c.latest().Object) {
			continue
		}
		if first, fails := failures[c.new.by]; fails && argocd.Wave(c.new.Object) > first {
			c.Outcome = argocd.Outcome{Fate: argocd.Refused, Reason: argocd.EarlierWaveFail}
		}
	}
}

// emptyNamespaces destroys all that lies in a Namespace that is destroyed, whatever else would spare it.
func (p *prediction) emptyNamespaces() {
	namespaces := map[address]*change{}
	for _, c := range p.changes {
		if c.old != nil && isNamespace(c.old.ID) && c.Fate.Destroys() && c.isReported() {
			namespaces[address{c.old.address.cluster, manifest.ID{Name: c.old.ID.Name}}] = c
		}
	}
	for _, c := range p.changes {
		at := c.latest().address
		namespace, destroyed := namespaces[address{at.cluster, manifest.ID{Name: at.id.Namespace}}]
		if !destroyed || c.Fate == argocd.Deleted || c.Fate == "" && argocd.IsHook(c.latest().Object) {
			continue
		}
		// Without an Application, two leaves with one clusterName need not be in one cluster.
		if namespace.old.by == nil && namespace.old.file.owner != c.latest().file.owner {
			continue
		}
		returns := c.new != nil && (namespace.Fate == argocd.Recreated || c.new.by != nil &&
			c.new.by.HasOption("CreateNamespace=true") && c.new.by.Destination.Namespace == at.id.Namespace)
		switch {
		case c.Reason == argocd.RunsOnDeletion, c.Reason == argocd.HookUnreadable:
		case returns && (c.old == nil || c.Fate == argocd.Recreated):
		case returns:
			c.Outcome = argocd.Outcome{Fate: argocd.Recreated, Reason: argocd.NamespaceDeleted}
		case c.old == nil:
			c.Outcome = argocd.Outcome{Fate: argocd.Refused, Reason: argocd.NamespaceDeleted}
		default:
			c.Outcome = argocd.Outcome{Fate: argocd.Deleted, Reason: argocd.NamespaceDeleted}
		}
	}
}

// isReported is false for what only neighbours hold, unless it goes with a Namespace of the others.
func (c *change) isReported() bool {
	return c.Reason == argocd.NamespaceDeleted ||
		c.old != nil && !c.old.file.owner.neighbour || c.new != nil && !c.new.file.owner.neighbour
}

// isUntold reports whether no entry shows that the object comes or goes. An edit to its file does not show it.
func (c *change) isUntold() bool {
	entry := c.ownEntry()
	return entry == nil || entry.Action == Changed && (c.old == nil || c.new == nil) && c.latest().file.failure() == ""
}

func (p *prediction) fates() []Fate {
	fates := []Fate{}
	for _, c := range p.changes {
		if c.Fate == "" || !c.isReported() {
			continue
		}
		object := c.latest()
		fates = append(fates, Fate{
			Owner: object.file.Owner, Cluster: p.clusterName(object), ID: object.address.id,
			Outcome: c.Outcome, Dangers: c.dangers,
			Unlisted: c.isUntold() && c.Fate != argocd.Updated && c.Reason != argocd.RunsAsHook,
		})
	}
	slices.SortStableFunc(fates, func(a, b Fate) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), a.ID.Compare(b.ID), cmp.Compare(a.Cluster, b.Cluster))
	})
	return fates
}
