package argocd

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const refreshAnnotation = "argocd.argoproj.io/refresh"

// Refresh asks Applications to read the newest commit, and does not wait. One that is gone is passed over.
func (r *Rig) Refresh(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		err := r.Hub.patch(t, ApplicationRef(name), `{metadata: {annotations: {`+refreshAnnotation+`: normal}}}`)
		if !apierrors.IsNotFound(err) {
			check(t, err)
		}
	}
}

// Settle lets the repository's Applications act on the newest commit, and returns them once a refresh changes nothing.
// They need not be synced by then: a sync may have failed, or something may be left to prune.
//
// An automated sync that fails is tried again for minutes, unless the Application has a `retry` that says otherwise.
// A pruned object may still be terminating.
func (r *Repo) Settle(t testing.TB) map[string]Application {
	t.Helper()
	return r.SettleOnly(t, func(Application) bool { return true })
}

// SettleOnly is [Repo.Settle] for some of the Applications, so that a test can choose the order of syncs.
// The others are not refreshed, but one whose spec changes reads the newest commit by itself.
func (r *Repo) SettleOnly(t testing.TB, chosen func(Application) bool) map[string]Application {
	t.Helper()
	read := func() map[string]Application {
		apps := r.Applications(t)
		maps.DeleteFunc(apps, func(_ string, app Application) bool { return !chosen(app) })
		return apps
	}
	apps := read()
	r.rig.Refresh(t, slices.Sorted(maps.Keys(apps))...)
	var previous map[string]Application
	r.rig.Until(t, func() error {
		apps = read()
		if err := stillBusy(apps); err != nil {
			return err
		}
		if previous != nil && maps.EqualFunc(previous, apps, sameState) {
			return nil
		}
		previous = apps
		r.rig.Refresh(t, slices.Sorted(maps.Keys(apps))...)
		return fmt.Errorf("each refresh changes something: %v", apps)
	})
	return apps
}

func sameState(a, b Application) bool {
	return a.UID == b.UID && a.String() == b.String()
}

func stillBusy(apps map[string]Application) error {
	var busy []error
	for _, name := range slices.Sorted(maps.Keys(apps)) {
		if activity := apps[name].activity(); activity != "" {
			busy = append(busy, fmt.Errorf("%s: %s", activity, apps[name]))
		}
	}
	return errors.Join(busy...)
}

// activity is empty if the controller has nothing to do.
func (a Application) activity() string {
	phase := a.Status.OperationState.Phase
	differs := func(r Resource) bool { return r.Status == "OutOfSync" && !r.RequiresPruning }
	switch {
	case a.DeletionTimestamp != nil:
		return "being deleted"
	case a.Annotations[refreshAnnotation] != "" || a.Status.Sync.Status == "":
		return "refreshing"
	case a.Operation != nil || phase == "Running" || phase == "Terminating":
		return "syncing"
	case a.Spec.SyncPolicy.Automated.SelfHeal && phase == "Succeeded" && slices.ContainsFunc(a.Status.Resources, differs):
		return "about to heal"
	}
	return ""
}
