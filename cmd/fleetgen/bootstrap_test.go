package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
	"fleetgen/internal/testenv/script"
)

// The scripts share one server, so each keeps to its own names. The stages follow each other.
func TestBootstrap(t *testing.T) {
	crd := testenv.Shared(t, "argocd/upstream/manifests/crds/application-crd.yaml")
	server := apiserver.ForTest(t)
	for _, stage := range []string{"without-argocd", "installing-argocd", "with-argocd"} {
		t.Run(stage, func(t *testing.T) {
			common := setUp(t)
			script.Run(t, testscript.Params{
				Dir:  filepath.Join(testenv.Root(), "testdata", "bootstrap", stage),
				Cmds: scriptCommands(),
				Setup: func(env *testscript.Env) error {
					env.Setenv("APPLICATION_CRD", crd)
					if err := common(env); err != nil {
						return err
					}
					return giveContexts(env, server)
				},
			})
		})
		if stage == "installing-argocd" { // so that any later script can run alone
			if _, err := server.Get(t.Context(), "/apis/argoproj.io/v1alpha1"); err != nil {
				installArgoCD(t, server, crd)
			}
		}
	}
}

func installArgoCD(t *testing.T, server *apiserver.Server, crd string) {
	text, err := os.ReadFile(crd)
	if err == nil {
		err = server.InstallCRD(t.Context(), text)
	}
	if err == nil {
		err = server.Create(t.Context(), []byte("{apiVersion: v1, kind: Namespace, metadata: {name: argocd}}"))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// giveContexts makes the administrator current, for kubectl. The contexts c1 and hub pass through a proxy that
// lists each write in the file `writes`, and refuses those whose path ends in the text of the file `refuse`.
// Before the dry run of the path in the file `adopt`, it marks that object as Argo CD would.
func giveContexts(env *testscript.Env, server *apiserver.Server) error {
	config, err := clientcmd.Load(server.Kubeconfig)
	if err != nil {
		return err
	}
	address, err := url.Parse(server.Config.Host)
	if err != nil {
		return err
	}
	proxy := httputil.NewSingleHostReverseProxy(address)
	if proxy.Transport, err = rest.TransportFor(server.Config); err != nil {
		return err
	}
	writes, err := os.OpenFile(filepath.Join(env.WorkDir, "writes"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	env.Defer(func() { _ = writes.Close() })
	for _, name := range []string{"c1", "hub"} {
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			dryRun := r.URL.Query().Has("dryRun")
			if r.Method != http.MethodGet && !dryRun {
				refused, err := os.ReadFile(filepath.Join(env.WorkDir, "refuse"))
				if err == nil && strings.HasSuffix(r.URL.Path, string(refused)) {
					w.WriteHeader(http.StatusForbidden)
					return
				}
				_, _ = fmt.Fprintln(writes, name, r.URL.Path)
			}
			adopted, err := os.ReadFile(filepath.Join(env.WorkDir, "adopt"))
			if err == nil && dryRun && r.URL.Path == strings.TrimSpace(string(adopted)) {
				markAsTracked(proxy, r)
			}
			proxy.ServeHTTP(w, r)
		}))
		env.Defer(front.Close)
		config.Clusters[name], config.Contexts[name] = &api.Cluster{Server: front.URL}, &api.Context{Cluster: name}
	}
	path := filepath.Join(env.WorkDir, "kubeconfig")
	env.Setenv("KUBECONFIG", path)
	return clientcmd.WriteToFile(*config, path)
}

// markAsTracked annotates the object of a request as Argo CD's controller would.
func markAsTracked(server http.Handler, r *http.Request) {
	const patch = `{"metadata": {"annotations": {
		"argocd.argoproj.io/tracking-id": "web-prod-c1:/ConfigMap:overtaken/web"}}}`
	target := r.URL.Path + "?fieldManager=argocd-controller"
	mark := httptest.NewRequestWithContext(r.Context(), http.MethodPatch, target, strings.NewReader(patch))
	mark.Header.Set("Content-Type", "application/merge-patch+json")
	server.ServeHTTP(httptest.NewRecorder(), mark)
}
