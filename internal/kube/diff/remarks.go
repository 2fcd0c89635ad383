package diff

import (
	"cmp"
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// The dangers that follow from fates. Each says what happens, and then the safe order of steps.
var (
	movedDanger = Danger{"recreated", "it is deleted and created anew; " +
		"first merge a change that gives it the sync option Prune=false, then move it"}
	reinstalledDanger = Danger{"recreated", "objects that pass to another Application are deleted and created anew; " +
		`first merge onDelete = "keep", then make this change`}
	leftInClusterDanger = Danger{"stranded", "its objects keep running in the old cluster, unmanaged; " +
		"first add a second Application for the new cluster, then uninstall this one"}
	leftInNamespaceDanger = Danger{"stranded", "its objects keep running in the old namespace, unmanaged; " +
		"copy any data, then delete them by hand"}
	pendingUninstallDanger = Danger{"removed-application",
		"uninstalls its workloads as soon as its root has any other file" + keepSteps}
	deleteHookDanger = Danger{"delete-hook", "Argo CD runs this delete hook, although the workloads are kept; " +
		"first merge a change that turns the hook off, then remove the Application"}
	finalizersDanger = Danger{"finalizer-conflict", "for a delete hook Argo CD adds finalizers, which the root keeps " +
		"removing; first make the root ignore /metadata/finalizers of Applications, with RespectIgnoreDifferences=true"}
	refusals = map[argocd.Reason]Danger{
		argocd.ReplacedJob:  {refusedRule, "the sync fails; give the Job the sync option Force=true too"},
		argocd.ForcedServer: {refusedRule, "the sync fails; give it the sync option Replace=true too, or drop Force=true"},
		argocd.Shared:       {refusedRule, "the sync fails; drop FailOnSharedResource=true until it has moved"},
		argocd.WouldEmpty:   {refusedRule, "nothing is pruned; if all is meant to go, turn on allowEmpty first"},
		argocd.RemovalUnseen: {keptKeyRule, "what is removed stays in the cluster until something else starts a sync; " +
			"sync by hand after the merge"},
		argocd.ApplySwitched: {keptKeyRule, "what is removed stays in the cluster; " +
			"first merge the removal, then change the kind of apply"},
		argocd.SyncedEarly: {refusedRule, "it may not be created; sync by hand after the merge, or turn on selfHeal"},
		argocd.HookUnreadable: {"delete-hook", "the Application's deletion may hang; " +
			"first merge a change that removes the hook, then remove the Application"},
	}
)

const (
	refusedRule     = "refused-sync"
	immutableSteps  = "; give the object a new name, or delete it by hand after the merge"
	spareSteps      = "; to keep it, first merge a change that gives it the sync options Prune=false,Delete=false"
	keepSteps       = `; to keep them, first merge onDelete = "keep"`
	unseenHooksNote = "; but Argo CD runs any delete hooks of its charts, which --helm shows"
)

// remark says on the owners' objects what their fates are, where that is not obvious, and what is dangerous in them.
func (p *prediction) remark() {
	// What the files alone suggest of a removal or an update gives way to the fates.
	for _, c := range p.changes {
		if c.old == nil || c.old.entry == nil {
			continue
		}
		if entry := c.old.entry; entry.Action == Removed {
			entry.Dangers, entry.Note = nil, ""
		} else if c.Reason != argocd.Immutable || c.old.partner != c.new {
			for i := range entry.Fields {
				entry.Fields[i].Dangers = slices.DeleteFunc(slices.Clone(entry.Fields[i].Dangers), isImmutableDanger)
			}
		}
	}
	for _, c := range p.changes {
		if !c.isReported() {
			continue
		}
		c.noteFate()
		c.warnOfLoss()
		c.warnOfRefusal()
		c.warnOfStranding()
		c.warnOfMovedFields()
		if c.latest().deploys != nil {
			p.remarkOnApplication(c)
		}
	}
}

// noteFate tells a fate that the files do not suggest. One that all its objects share is told on an Application.
func (c *change) noteFate() {
	note := string(c.Fate) + ", because " + string(c.Reason)
	switch c.Reason {
	case argocd.IsNew, argocd.HasChanged, argocd.NotRendered, argocd.Pruned, argocd.Immutable,
		argocd.Uninstalled, argocd.Kept, argocd.ApplicationStays, argocd.Retargeted, "":
		note = ""
	}
	hasMoved := c.old != nil && c.new != nil && c.old.partner != c.new
	if hasMoved && note == "" {
		note = "it stays in the cluster, and only passes to another leaf"
		if len(c.fields) > 0 {
			note = "it stays in the cluster, passes to another leaf, and changes"
		}
		if c.old.file.owner == c.new.file.owner {
			note = ""
		}
	}
	if c.Fate == "" && c.new != nil && c.new.by != nil && argocd.IsHook(c.new.Object) && !hasMoved {
		note = "a hook: changing it starts no sync"
	}
	for _, entry := range c.entries() {
		addNote(entry, note)
	}
}

func (c *change) warnOfLoss() {
	if c.Reason == argocd.RunsOnDeletion && !c.old.by.Cascades {
		c.warn(deleteHookDanger)
	}
	if !c.Fate.Destroys() || c.Reason == argocd.NamespaceDeleted && c.ownEntry() == nil {
		return
	}
	_, hasApplication := c.old.application()
	losses, _ := removal(c.old.Object)
	for _, loss := range losses {
		switch {
		case c.old.deploys != nil && c.old.deploys.isOwn():
			loss.Message += keepSteps
		case c.Reason == argocd.Forced, c.Reason == argocd.RunsAsHook, c.Reason == argocd.NamespaceDeleted:
			loss.Message += "; back it up first"
		case hasApplication && c.Fate == argocd.Deleted:
			loss.Message += spareSteps
		case c.old.deploys != nil:
			loss.Message += "; to keep them, first remove its finalizer"
		}
		c.warn(loss)
	}
	switch {
	case c.Reason == argocd.Reinstalled:
		c.warnOnApplication(reinstalledDanger)
	case c.Reason == argocd.MovedWithPrune && hasApplication:
		c.warn(movedDanger)
	}
}

func (c *change) warnOfRefusal() {
	if danger, known := refusals[c.Reason]; known {
		c.warn(danger)
	}
	if c.Reason != argocd.Immutable {
		return
	}
	steps := ""
	// Deleting a CRD would delete every object of its kind.
	if c.new.by != nil && groupKind(c.new.ID) != customResourceDefinition {
		steps = immutableSteps
	}
	for _, field := range c.fields {
		for i, danger := range field.Dangers {
			if !isImmutableDanger(danger) {
				continue
			}
			danger.Message += steps
			if c.old.partner == c.new {
				field.Dangers[i] = danger // shared with the entry's field
				addDanger(&c.dangers, danger)
			} else {
				c.warn(danger)
			}
		}
	}
}

// warnOfMovedFields raises the dangers in an object that moves as it changes, whose entries list no fields.
func (c *change) warnOfMovedFields() {
	if c.old == nil || c.new == nil || c.old.partner == c.new {
		return
	}
	for _, field := range c.fields {
		for _, danger := range field.Dangers {
			if !isImmutableDanger(danger) {
				c.warn(danger)
			}
		}
	}
}

func (c *change) warnOfStranding() {
	for _, key := range c.keptKeys() {
		c.warn(Danger{keptKeyRule, "the key " + key + " stays in the cluster; " +
			"first merge a change that moves it from stringData to data, then remove it"})
	}
	reason := c.Reason
	if c.new == nil && c.Fate == argocd.Recreated { // by an early sync, and then left behind
		reason = c.departure.Reason
	}
	switch {
	case reason == argocd.Retargeted:
		c.warnOnApplication(leftInClusterDanger)
	case reason == argocd.NoPrune && c.old.partner != nil && c.old.partner.by == c.old.by.counterpart():
		c.warnOnApplication(leftInNamespaceDanger)
	}
}

// remarkOnApplication speaks of all that an Application deploys, seen or not.
func (p *prediction) remarkOnApplication(c *change) {
	if c.new != nil && hasFinalizerConflict(c.new.deploys) && (c.old == nil || !hasFinalizerConflict(c.old.deploys)) {
		c.warn(finalizersDanger)
	}
	if c.old == nil {
		return
	}
	was := c.old.deploys
	// Where other folders remain, a root for this one alone is a guess: one root may hold them all.
	if c.Reason == argocd.RootEmptied && was.Cascades && len(p.remainingRoots().folders) > 0 {
		c.warn(pendingUninstallDanger)
	} else if c.Reason == argocd.RootEmptied && was.Cascades {
		addNote(c.old.entry, pendingUninstallDanger.Message)
	}
	if c.Fate.Destroys() {
		addNote(c.old.entry, p.workloadsNote(was))
	}
	if c.new == nil || c.Fate.Destroys() {
		return
	}
	is := c.new.deploys
	switch {
	case p.destination(was) != p.destination(is):
		c.warn(leftInClusterDanger)
	case was.Destination.Cluster() != is.Destination.Cluster():
		addNote(c.ownEntry(), "both destinations are taken to be the same cluster")
	case was.Destination.Namespace != is.Destination.Namespace && is.hasUnseenCharts():
		addNote(c.ownEntry(), "its charts' objects change their namespace; --helm shows what becomes of the old ones")
	case was.hasUnseenCharts() && sourceCount(c.new) < sourceCount(c.old):
		addNote(c.ownEntry(), "it loses a source; --helm shows what becomes of a chart's objects")
	}
}

func sourceCount(application *located) int {
	return len(manifest.ListAt(application.Fields, "spec", "sources"))
}

func (p *prediction) workloadsNote(deleted *deployer) string {
	isLeft := func(object *located) bool {
		return (object.other == nil || object.other.by == nil) && p.ofOld[object].Fate != ""
	}
	note := keptNote
	switch {
	case deleted.Cascades:
		return cascadeNote
	case len(deleted.objects) > 0 && !slices.ContainsFunc(deleted.objects, isLeft):
		note = "its workloads keep running"
	}
	if deleted.hasUnseenCharts() {
		note += unseenHooksNote
	}
	return note
}

func hasFinalizerConflict(d *deployer) bool {
	isDeleteHook := func(object *located) bool { return argocd.IsDeleteHook(object.Object) }
	return d.Cascades && slices.ContainsFunc(d.objects, isDeleteHook)
}

// entries are those of the result's objects that are about this object of the cluster.
func (c *change) entries() (entries []*Object) {
	for _, version := range []*located{c.old, c.new} {
		if version != nil && version.entry != nil && !version.file.owner.neighbour {
			entries = append(entries, version.entry)
		}
	}
	return slices.Compact(entries)
}

func (c *change) ownEntry() *Object { return cmp.Or(c.entries()...) }

// applicationEntry is that of the object's Application, or else the first of its owner.
func (c *change) applicationEntry() *Object {
	var candidates []*Object
	for _, version := range []*located{c.old, c.new} {
		if version == nil || version.file.owner.neighbour {
			continue
		}
		if version.by != nil {
			candidates = append(candidates, version.by.at.entry)
		}
		candidates = append(candidates, cmp.Or(version.file.owner.objects...))
	}
	return cmp.Or(candidates...)
}

// warn puts a danger on the object. If its files do not differ, its Application carries the danger, and names it.
func (c *change) warn(danger Danger) {
	if entry := c.ownEntry(); entry != nil {
		addDanger(&c.dangers, danger)
		addDanger(&entry.Dangers, danger)
		return
	}
	danger.Message = c.latest().address.id.String() + ": " + danger.Message
	c.warnOnApplication(danger)
}

// warnOnApplication raises one danger for all the objects that share it.
func (c *change) warnOnApplication(danger Danger) {
	if entry := c.applicationEntry(); entry != nil {
		addDanger(&c.dangers, danger)
		addDanger(&entry.Dangers, danger)
	}
}

func addDanger(dangers *[]Danger, danger Danger) {
	if !slices.Contains(*dangers, danger) {
		*dangers = append(*dangers, danger)
	}
}

func addNote(entry *Object, note string) {
	if entry != nil && !strings.Contains(entry.Note, note) {
		entry.Note = strings.TrimPrefix(entry.Note+"; "+note, "; ")
	}
}

func isImmutableDanger(danger Danger) bool { return danger.Rule == ImmutableField }
func isImmutable(field Field) bool         { return slices.ContainsFunc(field.Dangers, isImmutableDanger) }
