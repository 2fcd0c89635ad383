package drift_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"fleetgen/internal/testenv/apiserver"
)

// context NAME [HOW] adds a context for the shared server to the script's kubeconfig.
func addContext(ts *testscript.TestScript, server, second *apiserver.Server, args []string) {
	config, err := clientcmd.LoadFromFile(ts.Getenv("KUBECONFIG"))
	ts.Check(err)
	name, how := args[0], append(args, "admin")[1]
	context := config.Contexts["test"].DeepCopy()
	target := config.Clusters["test"].DeepCopy()
	user := config.AuthInfos["admin"].DeepCopy()
	switch how {
	case "admin":
	case "second":
		target.Server, target.CertificateAuthorityData = second.Config.Host, second.Config.CAData
		user.Token = second.Config.BearerToken
	case "namespace":
		context.Namespace = args[2]
	case "user":
		user.Impersonate = args[2]
	case "bad-token":
		user.Token = "expired"
	default:
		target.Server, target.CertificateAuthorityData = proxy(ts, server, how), nil
	}
	context.Cluster, context.AuthInfo = name, name
	config.Contexts[name], config.Clusters[name], config.AuthInfos[name] = context, target, user
	ts.Check(clientcmd.WriteToFile(*config, ts.Getenv("KUBECONFIG")))
}

// proxy logs each request to requests.log.
// It is "logged", "stopped", "overloaded", or "throttled" at each request's first try.
func proxy(ts *testscript.TestScript, server *apiserver.Server, how string) string {
	upstream, err := url.Parse(server.Config.Host)
	ts.Check(err)
	forward := httputil.NewSingleHostReverseProxy(upstream)
	forward.Transport, err = rest.TransportFor(server.Config)
	ts.Check(err)
	log, err := os.OpenFile(ts.MkAbs("requests.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	ts.Check(err)
	var seen sync.Map
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		line := fmt.Sprintf("%s dryRun=%s %s\n", r.Method, r.URL.Query().Get("dryRun"), r.URL.Path)
		_, _ = log.WriteString(line)
		if _, again := seen.LoadOrStore(line, true); how == "overloaded" || how == "throttled" && !again {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	if how == "stopped" {
		front.Close()
	}
	ts.Defer(func() { front.Close(); _ = log.Close() })
	return front.URL
}
