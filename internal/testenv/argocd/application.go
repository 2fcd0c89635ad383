package argocd

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgen/internal/testenv/apiserver"
)

const applicationsPath = "/apis/argoproj.io/v1alpha1/namespaces/" + Namespace + "/applications"

// Application is a live Application, as far as it tells what the controller has done and will do.
type Application struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Source     Source
		Sources    []Source
		SyncPolicy struct {
			Automated   struct{ SelfHeal bool }
			SyncOptions []string
		}
	}
	// Operation is set from the request of a sync to its end.
	Operation *struct{}
	Status    struct {
		Sync struct {
			Status, Revision string
			Revisions        []string
		}
		Health         struct{ Status string }
		Conditions     []struct{ Type, Message string }
		Resources      []Resource
		OperationState struct{ Phase, Message string }
	}
}

// Source is where an Application's manifests are.
type Source struct{ RepoURL, Path string }

// Resource is an object that an Application renders or tracks.
type Resource struct {
	Group, Kind, Namespace, Name, Status string
	RequiresPruning                      bool
}

// ApplicationRef names an Application in Argo CD's namespace.
func ApplicationRef(name string) Ref {
	return Ref{APIVersion: "argoproj.io/v1alpha1", Kind: "Application", Namespace: Namespace, Name: name}
}

func (a Application) String() string {
	status := a.Status
	return fmt.Sprintf("%s: %v, last sync %v, conditions %v, finalizers %v, objects %v",
		a.Name, status.Sync, status.OperationState, status.Conditions, a.Finalizers, status.Resources)
}

// Applications returns those that read this repository, by name.
func (r *Repo) Applications(t testing.TB) map[string]Application {
	t.Helper()
	list, err := apiserver.GetJSON[struct{ Items []Application }](t.Context(), r.rig.Hub.Server, applicationsPath)
	check(t, err)
	found := map[string]Application{}
	for _, app := range list.Items {
		if slices.ContainsFunc(append(app.Spec.Sources, app.Spec.Source), func(s Source) bool { return s.RepoURL == r.URL }) {
			found[app.Name] = app
		}
	}
	return found
}

// Sync starts a sync, as a person would. [Repo.Settle] waits for its end.
func (r *Rig) Sync(t testing.TB, name string, prune bool) {
	t.Helper()
	app, err := apiserver.GetJSON[Application](t.Context(), r.Hub.Server, applicationsPath+"/"+name)
	check(t, err)
	options, err := json.Marshal(app.Spec.SyncPolicy.SyncOptions)
	check(t, err)
	// The controller takes the options from the request alone.
	const request = `{operation: {initiatedBy: {username: test}, sync: {prune: %t, syncOptions: %s}}}`
	r.Hub.Patch(t, ApplicationRef(name), fmt.Sprintf(request, prune, options))
}
