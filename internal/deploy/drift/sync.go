package drift

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

const kubectlClientSide = "kubectl-client-side-apply"

// identity is what a replace keeps, although it is not sent.
var identity = append([]fieldpath.Path{keys("metadata", "uid"), keys("metadata", "creationTimestamp")}, setByServer...)

// trial is the dry runs of one object.
type trial struct {
	subject
	client        *client.Client
	desired, live client.Fields // live is nil if the object is missing
}

// verdict is what the next sync would do with an object.
type verdict struct {
	stored    client.Fields
	recreated argocd.Reason // why it would be deleted first, if it would
	refused   argocd.Reason // why Argo CD would not even ask the server
}

func (t trial) liveObject() manifest.Object { return manifest.Object{ID: t.ref.ID(), Fields: t.live} }

func (t trial) method() argocd.Method {
	return t.leaf.settings.ApplyOf(t.Object, t.liveObject()).Method
}

// validation follows Argo CD, which lets the server drop unknown fields unless it applies server-side.
// kubectl, which a leaf without an Application may be applied with, refuses them.
func (t trial) validation() client.Validation {
	if t.leaf.application == nil || t.method() == argocd.ServerSideApply {
		return client.RefuseUnknown
	}
	return client.DropUnknown
}

// sync imitates the write that the leaf's Application would make.
func (t trial) sync(ctx context.Context) (verdict, error) {
	stored, err := t.write(ctx)
	if err != nil && !client.IsRejected(err) {
		return verdict{}, err
	}
	outcome := argocd.Arrival{
		Object: t.Object, To: t.leaf.settings, Live: t.liveObject(),
		Differs: true, Immutable: client.Code(err) == http.StatusUnprocessableEntity,
	}.Outcome(true)
	switch {
	case outcome.Reason == argocd.ForcedServer:
		return verdict{refused: outcome.Reason}, nil
	case outcome.Fate != argocd.Recreated:
		return verdict{stored: stored}, err
	}
	// The live object still holds its name and its addresses.
	_, err = t.client.DryRunCreate(ctx, t.ref, t.desired, t.validation())
	if err != nil && client.Code(err) != http.StatusConflict && !strings.Contains(err.Error(), "already allocated") {
		return verdict{}, err
	}
	return verdict{stored: t.merged(), recreated: outcome.Reason}, nil
}

func (t trial) write(ctx context.Context) (client.Fields, error) {
	switch method := t.method(); {
	case method == argocd.ServerSideApply:
		options := client.ApplyOptions{Manager: argocd.FieldManager, Force: true, DryRun: true}
		stored, err := t.client.Apply(ctx, t.ref, t.desired, options)
		if client.Code(err) == http.StatusUnprocessableEntity && t.migrates() {
			return t.threeWay(ctx, t.desired)
		}
		return stored, err
	case method == argocd.Replace && t.live == nil:
		return t.client.DryRunCreate(ctx, t.ref, t.desired, t.validation())
	case method == argocd.Replace:
		return t.client.DryRunEdit(ctx, t.ref, without(t.live, identity), t.desired, t.validation())
	case t.live == nil:
		return t.client.DryRunCreate(ctx, t.ref, withRecord(t.desired), t.validation())
	}
	return t.threeWay(ctx, withRecord(t.desired))
}

// migrates reports whether Argo CD would first take over the fields of kubectl's client-side apply, and so remove
// those that git lacks. No dry run can do that; a client-side apply comes nearest.
func (t trial) migrates() bool {
	return !t.leaf.settings.HasOption("ClientSideApplyMigration=false") &&
		slices.ContainsFunc(ownershipOf(t.ref.ID(), t.live).entries, func(entry managedEntry) bool {
			return entry.manager == kubectlClientSide && !entry.serverSide
		})
}

func (t trial) threeWay(ctx context.Context, desired client.Fields) (client.Fields, error) {
	merge := client.ThreeWay{LastApplied: lastApplied(t.live), Desired: desired, Live: t.live}
	stored, err := t.client.DryRunThreeWay(ctx, t.ref, merge, t.validation())
	if errors.Is(err, client.ErrNoPatch) { // the server's answer to an edit says what is wrong, if anything is
		return t.client.DryRunEdit(ctx, t.ref, t.live, t.merged(), t.validation())
	}
	return stored, err
}

// merged is the live object without its surplus and with what git has, unchecked by the server.
func (t trial) merged() client.Fields {
	trimmed := without(t.live, ownershipOf(t.ref.ID(), t.live).surplus(t.live, t.desired))
	return mergeMaps(kinds.SchemaOf(t.ref.Group, t.ref.Kind), trimmed, t.desired)
}

// withRecord adds the annotation of a client-side apply, which may be too large for the server.
func withRecord(desired client.Fields) client.Fields {
	record, _ := json.Marshal(desired) // it was decoded from JSON
	annotations := client.Fields{argocd.LastAppliedAnnotation: string(record)}
	return overlay(desired, client.Fields{"metadata": client.Fields{"annotations": annotations}})
}
