package client_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"fleetgen/internal/base/child"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/apiserver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// connect spreads the kubeconfig over two files of KUBECONFIG.
func connect(t *testing.T, target api.Cluster, user api.AuthInfo, timeout time.Duration) *client.Client {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
	t.Setenv("HOME", dir)
	t.Setenv("KUBECONFIG", first+string(os.PathListSeparator)+second)
	if err := errors.Join(
		clientcmd.WriteToFile(
			api.Config{
				CurrentContext: "prod",
				Contexts:       map[string]*api.Context{"prod": {Cluster: "c", AuthInfo: "u", Namespace: "kube-public"}},
			},
			first,
		),
		clientcmd.WriteToFile(
			api.Config{Clusters: map[string]*api.Cluster{"c": &target}, AuthInfos: map[string]*api.AuthInfo{"u": &user}},
			second,
		),
	); err != nil {
		t.Fatal(err)
	}
	config := must(client.LoadKubeconfig(""))
	for _, name := range []string{"", "prd"} {
		_, err := config.Connect(name, 0)
		wantError(t, err, "the nearest: prod")
	}
	return must(config.Connect("prod", timeout))
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v, want %q and no secret", err, text)
	}
}

func objectOf(text string) manifest.Object { return must(manifest.Parse([]byte(text)))[0] }

func TestClient(t *testing.T) {
	server, ctx := apiserver.ForTest(t), t.Context()
	direct, token := api.Cluster{
		Server:                   server.Config.Host,
		CertificateAuthorityData: server.Config.CAData,
	}, server.Config.BearerToken
	admin := connect(t, direct, api.AuthInfo{Token: token}, 0)
	settings := objectOf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}")
	ref, options := must(admin.Locate(ctx, settings, "")), client.ApplyOptions{Manager: "test"}

	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(server.Config.Host)))
	proxy.Transport = must(rest.TransportFor(server.Config))
	type frontFunc func(nth int32, w http.ResponseWriter, r *http.Request) bool
	// behind lets a front answer in place of the server.
	behind := func(t *testing.T, timeout time.Duration, front frontFunc) *client.Client {
		var count atomic.Int32
		gate := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !front(count.Add(1), w, r) {
				proxy.ServeHTTP(w, r)
			}
		}))
		t.Cleanup(gate.Close)
		return connect(t, api.Cluster{Server: gate.URL}, api.AuthInfo{}, timeout)
	}

	t.Run("auth-provider oidc", func(t *testing.T) { testOIDC(t, server) })

	t.Run("places", func(t *testing.T) {
		role := objectOf(
			"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: 'system:basic-user', namespace: x}",
		)
		roleRef := must(admin.Locate(ctx, role, "there"))
		got := []string{ref.Namespace, must(admin.Locate(ctx, settings, "there")).Namespace, roleRef.Namespace}
		if !slices.Equal(got, []string{"kube-public", "there", ""}) || must(admin.Get(ctx, roleRef)) == nil {
			t.Errorf("namespaces %q, or no role", got)
		}
		if _, err := admin.Resource(ctx, "example.com/v1", "Widget"); !errors.Is(err, client.ErrNoKind) {
			t.Errorf("an unknown kind: %v", err)
		}
		if !slices.Contains(must(admin.Catalogue(ctx)).Listable(), ref.Resource) {
			t.Error("ConfigMaps are not listable")
		}
		_, err := admin.Get(ctx, client.Ref{Resource: ref.Resource, Namespace: "default", Name: ".."})
		wantError(t, err, "not valid")
	})
	t.Run("dry run", func(t *testing.T) {
		must(admin.Apply(ctx, ref, settings.Fields, client.ApplyOptions{Manager: "test", DryRun: true}))
		if must(admin.Get(ctx, ref)) != nil {
			t.Error("it was stored")
		}
	})
	t.Run("pages", func(t *testing.T) {
		for i := range 3 {
			object := objectOf(fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: page-%d}\ndata: {a: b}", i))
			must(admin.Apply(ctx, admin.Place(ref.Resource, object.ID, "default"), object.Fields, options))
		}
		small := behind(t, 0, func(_ int32, _ http.ResponseWriter, r *http.Request) bool {
			r.URL.RawQuery = strings.Replace(r.URL.RawQuery, "limit=500", "limit=2", 1)
			return false
		})
		listed := must(small.List(ctx, ref.Resource, client.ListOptions{Namespace: "default", MetadataOnly: true}))
		if len(listed) != 3 || listed[2].ID.String() != "ConfigMap/default/page-2" || listed[2].Fields["data"] != nil {
			t.Errorf("got %v", listed)
		}
	})
	t.Run("a rejected Secret", func(t *testing.T) {
		secret := objectOf("apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {key: [s3cret]}")
		_, err := admin.Apply(ctx, must(admin.Locate(ctx, secret, "")), secret.Fields, options)
		if wantError(t, err, "withheld"); !client.IsRejected(err) {
			t.Errorf("%v is no rejection", err)
		}
	})
	t.Run("credentials", func(t *testing.T) {
		_, err := connect(t, direct, api.AuthInfo{Token: "s3cret"}, 0).Get(ctx, ref)
		wantError(t, err, "does not accept its credentials")
		_, err = connect(
			t,
			direct,
			api.AuthInfo{Token: token, Impersonate: "reader"},
			0,
		).Apply(ctx, ref, settings.Fields, options)
		if wantError(t, err, `User "reader" cannot patch`); !client.IsDenied(err) {
			t.Errorf("%v is no denial", err)
		}
		const version = "client.authentication.k8s.io/v1"
		credential := fmt.Sprintf(`{"apiVersion":%q,"kind":"ExecCredential","status":{"token":%q}}`, version, token)
		plugin := &api.ExecConfig{
			APIVersion:      version,
			Command:         "echo",
			Args:            []string{credential},
			InteractiveMode: api.NeverExecInteractiveMode,
		}
		must(connect(t, direct, api.AuthInfo{Exec: plugin}, 0).Get(ctx, ref))
	})
	t.Run("a hung credential plugin", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "pid")
		_, err := connect(t, direct, pluginOf("sh", "-c", `echo $$ >"$0"; sleep 600`, file), time.Second).Version(ctx)
		wantError(t, err, "its credential plugin gave no answer within 1s")
		const untilEnded = `until [ -s "$0" ] && ! kill -0 "$(cat "$0")"; do sleep 0.1; done`
		wait := child.Command{Args: []string{"sh", "-c", untilEnded, file}, Limits: child.Limits{Time: time.Minute}}
		if _, _, err := wait.Run(ctx); err != nil {
			t.Errorf("waiting for the plugin to end: %v", err)
		}
	})
	t.Run("a failing credential plugin is named", func(t *testing.T) {
		for program, want := range map[string]string{
			"false":  "executable false failed with exit code 1",
			"yes":    "executable yes failed",
			"absent": "executable absent not found",
		} {
			_, err := connect(t, direct, pluginOf(program), 0).Version(ctx)
			wantError(t, err, want)
		}
	})
	t.Run("retries", func(t *testing.T) {
		must(behind(t, 0, func(nth int32, w http.ResponseWriter, _ *http.Request) bool {
			switch nth {
			case 1:
				panic(http.ErrAbortHandler)
			case 2:
				w.Header().Set("Retry-After", "1")
				w.WriteHeader(http.StatusTooManyRequests)
			case 3:
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			return nth <= 3
		}).Version(ctx))
		_, err := behind(t, 0, func(_ int32, w http.ResponseWriter, _ *http.Request) bool {
			http.Error(w, "Authorization: s3cret", http.StatusTooManyRequests)
			return true
		}).Version(ctx)
		wantError(t, err, "HTTP 429 Too Many Requests (tried 5 times)")
	})
	t.Run("no answer", func(t *testing.T) {
		_, err := behind(t, 50*time.Millisecond, func(_ int32, _ http.ResponseWriter, r *http.Request) bool {
			<-r.Context().Done()
			return true
		}).Version(ctx)
		wantError(t, err, "no answer within 50ms")
	})
	t.Run("a stopped server", func(t *testing.T) {
		stopped := httptest.NewServer(proxy)
		stopped.Close()
		_, err := connect(
			t,
			api.Cluster{Server: strings.Replace(stopped.URL, "//", "//me:s3cret@", 1)},
			api.AuthInfo{},
			0,
		).Version(ctx)
		wantError(t, err, "context prod: cannot reach "+stopped.URL)
	})
}

func pluginOf(program string, args ...string) api.AuthInfo {
	return api.AuthInfo{Exec: &api.ExecConfig{
		APIVersion:      "client.authentication.k8s.io/v1",
		InteractiveMode: api.NeverExecInteractiveMode,
		Command:         program,
		Args:            args,
	}}
}
