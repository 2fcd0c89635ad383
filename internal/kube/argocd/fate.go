package argocd

import (
	"cmp"
	"slices"

	"fleetgen/internal/kube/manifest"
)

// Fate is what becomes of an object in a cluster. It is empty if nothing happens.
type Fate string

// The fates.
const (
	Created   Fate = "created"
	Updated   Fate = "updated"
	Recreated Fate = "recreated" // deleted, and then created anew
	Deleted   Fate = "deleted"
	Unmanaged Fate = "unmanaged" // left running
	Refused   Fate = "refused"   // it stays as it is, or absent
)

// Destroys reports whether the object that was there is lost.
func (f Fate) Destroys() bool { return f == Deleted || f == Recreated }

// Reason is why an object has its fate, in words that follow "because".
type Reason string

// Why an object is written.
const (
	IsNew          Reason = "it is new"
	HasChanged     Reason = "it has changed"
	Adopted        Reason = "another Application takes it over"
	RunsAsHook     Reason = "it is a hook, which each sync runs"
	RunsOnDeletion Reason = "it is a hook, which the deletion of its Application runs"
	Forced         Reason = "it has the sync option Force=true"
	NewRole        Reason = "that is how Argo CD gives a binding another role"
	MovedWithPrune Reason = "its old owner may prune it before the new one takes it over"
	Reinstalled    Reason = "its old Application may uninstall it before the new one takes it over"
)

// Why an object is deleted.
const (
	NotRendered      Reason = "it is no longer rendered"
	Pruned           Reason = "its Application prunes it"
	PrunedEarly      Reason = "its Application may prune it before the root changes that Application"
	Uninstalled      Reason = "its Application is uninstalled"
	NamespaceDeleted Reason = "its namespace is deleted"
)

// Why an object is left running.
const (
	NoPrune          Reason = "its Application does not prune; a sync by hand with pruning deletes it"
	Spared           Reason = "a sync option or a resource policy spares it"
	KeepsCRDs        Reason = "Argo CD never deletes a CRD"
	KeepsHooks       Reason = "Argo CD does not prune hooks"
	Kept             Reason = "its Application is deleted without the finalizer"
	ApplicationStays Reason = "nothing deletes its Application"
	RootEmptied      Reason = "the root is left without a folder, and then prunes nothing; delete it by hand"
	Retargeted       Reason = "its Application turns to another cluster"
)

// Why a change does not reach the cluster.
const (
	Immutable       Reason = "a field that cannot be updated changes"
	ReplacedJob     Reason = "a Job cannot be replaced without Force=true"
	ForcedServer    Reason = "Force=true cannot be combined with a server-side apply"
	Shared          Reason = "it has another Application's mark, and the new one has FailOnSharedResource=true"
	WouldEmpty      Reason = "Argo CD does not sync an Application that is left with nothing"
	RemovalUnseen   Reason = "under Replace=true, Argo CD does not notice a change that only removes fields"
	ApplySwitched   Reason = "it only loses fields, which another kind of apply has written"
	KeyStays        Reason = "an apply does not remove a key that goes from stringData"
	SyncedEarly     Reason = "its Application may sync this commit before it has its new destination, and only once"
	HookUnreadable  Reason = "it is a delete hook, and goes from the repository before Argo CD can run it"
	EarlierWaveFail Reason = "the sync fails in an earlier wave"
)

// FailsSync reports whether a sync ends in an error, as opposed to passing over the change or never starting.
func (r Reason) FailsSync() bool {
	return r == Immutable || r == ReplacedJob || r == ForcedServer || r == Shared
}

// Outcome is a fate and its reason.
type Outcome struct {
	Fate   Fate
	Reason Reason
}

// Departure is a live object that its Application no longer deploys.
type Departure struct {
	Object manifest.Object
	From   Application // as it was
	// Now is that Application after the change. It is nil if it is no longer rendered.
	Now *Application
	// Orphaned means that it is no longer rendered, and nothing deletes it.
	Orphaned   bool
	Retargeted bool // Now deploys to another cluster
	Emptied    bool // Now has no objects
	// SeenEarly means that From finds the object gone from its source, if it syncs before it is changed or deleted.
	SeenEarly bool
}

// Outcome is the worse case, where the order of syncs decides.
func (d Departure) Outcome() Outcome {
	if IsSkipped(d.Object) || IsHook(d.Object) && !hookStays(d.Object) {
		return Outcome{}
	}
	outcome := d.inOrder()
	if outcome.Fate != Deleted && d.SeenEarly && d.From.Prunes(d.Object) {
		return Outcome{Deleted, PrunedEarly}
	}
	return outcome
}

// StartsSync reports whether an automated sync starts for a live object that is no longer rendered.
// It does even if Prune=false then spares the object.
func (a Application) StartsSync(surplus manifest.Object) bool {
	return a.Prune && !IsCRD(surplus.ID) && !IsHook(surplus) && !IsSkipped(surplus) &&
		(a.Prunes(surplus) || !slices.Contains(AnnotationList(surplus, CompareOptionsAnnotation), "IgnoreExtraneous"))
}

// inOrder is the outcome if the Application is changed first, and syncs then.
func (d Departure) inOrder() Outcome {
	switch {
	case d.Retargeted:
		return Outcome{Unmanaged, Retargeted}
	case d.Orphaned:
		return Outcome{Unmanaged, ApplicationStays}
	case d.Now == nil && !d.From.Cascades:
		return Outcome{Unmanaged, Kept}
	case IsCRD(d.Object.ID):
		return Outcome{Unmanaged, KeepsCRDs}
	case d.Now == nil && d.From.Uninstalls(d.Object):
		return Outcome{Deleted, Uninstalled}
	case d.Now == nil:
		return Outcome{Unmanaged, Spared}
	case IsHook(d.Object):
		return Outcome{Unmanaged, KeepsHooks}
	case d.Now.option(d.Object, "Prune") == "false":
		return Outcome{Unmanaged, Spared}
	case !d.Now.Prune:
		return Outcome{Unmanaged, NoPrune}
	case d.Emptied && !d.Now.AllowEmpty:
		return Outcome{Refused, WouldEmpty}
	}
	return Outcome{Deleted, Pruned}
}

// Arrival is an object that an Application deploys after a change.
type Arrival struct {
	Object manifest.Object
	To     Application // zero if something else deploys it
	// Live is the object as it was deployed before. It is zero if the cluster does not have it.
	Live manifest.Object
	// Departure is what another Application, which had it, does with it.
	Departure Outcome
	Differs   bool // from Live
	Immutable bool // it differs in a field that cannot be updated
	Loss      Loss
	From      Application // what wrote Live; zero if that was no Application
}

// Loss describes a change that does nothing but remove fields.
type Loss int

// The losses.
const (
	NoLoss          Loss = iota // something is added or changed too
	LosesFields                 // any fields
	LosesInAtom                 // some are part of a value that a server-side apply sets as a whole
	LosesStringData             // keys of a Secret's stringData, which the server has moved to data
)

// unnoticed is why Argo CD takes the object to be in sync although it differs. It is empty if Argo CD does not.
// A removal shows only against a record of what was sent. Each kind of apply keeps its own, and a replace none.
func (a Arrival) unnoticed() Reason {
	if a.Loss == NoLoss || a.From.Fields == nil {
		return ""
	}
	written := a.From.ApplyOf(a.Live, manifest.Object{}).Method
	byOwnership := a.To.HasOption("ServerSideApply=true") || hasOwnOption(a.Object, "ServerSideApply=true")
	switch {
	case byOwnership && a.Loss == LosesInAtom:
		return ""
	case written == Replace:
		return RemovalUnseen
	case a.Loss == LosesStringData && (byOwnership || written == ServerSideApply):
		return KeyStays
	case byOwnership != (written == ServerSideApply):
		return ApplySwitched
	}
	return ""
}

func (a Arrival) exists() bool {
	return a.Live.Fields != nil && !IsSkipped(a.Live) && (!IsHook(a.Live) || hookStays(a.Live))
}

func (a Arrival) adopted() bool { return a.Departure.Fate != "" && !IsCRD(a.Object.ID) }

// prunesLive is true of an ordinary object that becomes a hook: the live one is then no longer wanted.
func (a Arrival) prunesLive() bool {
	return a.exists() && !IsHook(a.Live) && IsHook(a.Object) && !IsSkipped(a.Object) && a.To.Prunes(a.Live)
}

// StartsSync reports whether the object puts its Application out of sync. A hook does only by what it prunes.
func (a Arrival) StartsSync() bool {
	return a.prunesLive() || !IsHook(a.Object) && (!a.exists() || a.adopted() || a.Differs && a.unnoticed() == "")
}

// Outcome is the worse case, where the order of syncs decides. syncs says whether anything starts a sync.
func (a Arrival) Outcome(syncs bool) Outcome {
	apply := a.To.ApplyOf(a.Object, a.Live)
	isHook := IsHook(a.Object)
	written := syncs && (a.StartsSync() || isHook || !a.To.HasOption("ApplyOutOfSyncOnly=true"))
	switch {
	case a.prunesLive() && isSyncHook(a.Object):
		return Outcome{Recreated, RunsAsHook}
	case a.prunesLive():
		return Outcome{Deleted, Pruned}
	case isHook && (!isSyncHook(a.Object) || !written):
		return Outcome{}
	case !written && a.Differs:
		return Outcome{Refused, cmp.Or(a.unnoticed(), RemovalUnseen)}
	case !written:
		return Outcome{}
	case apply == Apply{Method: ServerSideApply, Force: true}:
		return Outcome{Refused, ForcedServer}
	case isHook && !a.exists():
		return Outcome{Created, RunsAsHook}
	case isHook && hookIsReplaced(a.Object):
		return Outcome{Recreated, RunsAsHook}
	case !a.exists():
		return Outcome{Created, IsNew}
	case a.Departure.Reason == Uninstalled:
		return Outcome{Recreated, Reinstalled}
	case a.Departure.Fate == Deleted:
		return Outcome{Recreated, MovedWithPrune}
	case a.adopted() && a.To.HasOption("FailOnSharedResource=true"):
		return Outcome{Refused, Shared}
	}
	return a.update(apply)
}

// update is the outcome of writing over the live object.
func (a Arrival) update(apply Apply) Outcome {
	id := a.Object.ID
	replaces := apply.Method == Replace
	onlyUpdated := IsCRD(id) || id.Group == "" && id.Kind == "Namespace" // a replace of these ignores Force
	switch {
	case replaces && apply.Force && !onlyUpdated, !replaces && apply.Force && a.Immutable:
		return Outcome{Recreated, Forced}
	case a.Immutable && !replaces && id.Group == "rbac.authorization.k8s.io" && a.To.Fields != nil:
		return Outcome{Recreated, NewRole}
	case a.Immutable:
		return Outcome{Refused, Immutable}
	// The selector that the server made up is missing from what is sent.
	case replaces && id.Group == "batch" && id.Kind == "Job" && manifest.At(a.Object.Fields, "spec", "selector") == nil:
		return Outcome{Refused, ReplacedJob}
	case !replaces && a.Loss == LosesStringData:
		return Outcome{Refused, KeyStays}
	// A server-side apply takes over the record of a client-side one, but not the other way round.
	case apply.Method == ClientSideApply && a.unnoticed() == ApplySwitched:
		return Outcome{Refused, ApplySwitched}
	case a.Differs:
		return Outcome{Updated, HasChanged}
	case a.adopted():
		return Outcome{Updated, Adopted}
	}
	return Outcome{}
}
