package client_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"fleetgen/internal/testenv/apiserver"
)

func idToken(expiry int64) string {
	return "e30." + base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"exp":%d}`, expiry)) + ".c2ln"
}

// testOIDC puts a front before the server that issues a token, and lets only that one through.
func testOIDC(t *testing.T, server *apiserver.Server) {
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(server.Config.Host)))
	proxy.Transport = must(rest.TransportFor(server.Config))
	fresh := idToken(1 << 33)
	var refreshes atomic.Int32
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("refresh_token") == "first" {
			refreshes.Add(1)
		}
		w.Header().Set("Content-Type", "application/json")
		const answer = `{"token_endpoint":"http://%s/token","access_token":"a","refresh_token":"second","id_token":%q}`
		_, _ = fmt.Fprintf(w, answer, r.Host, fresh)
	}))
	defer issuer.Close()
	front := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+fresh {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		r.Header.Del("Authorization")
		proxy.ServeHTTP(w, r)
	}))
	defer front.Close()
	user := api.AuthInfo{AuthProvider: &api.AuthProviderConfig{Name: "oidc", Config: map[string]string{
		"idp-issuer-url": issuer.URL, "client-id": "test", "id-token": idToken(1), "refresh-token": "first",
	}}}
	must(connect(t, api.Cluster{Server: front.URL, InsecureSkipTLSVerify: true}, user, 0).Version(t.Context()))
	stored := must(clientcmd.NewDefaultClientConfigLoadingRules().Load()).AuthInfos["u"].AuthProvider.Config
	if refreshes.Load() != 1 || stored["refresh-token"] != "second" {
		t.Errorf("%d refreshes, and the kubeconfig has the token %q", refreshes.Load(), stored["refresh-token"])
	}
}
