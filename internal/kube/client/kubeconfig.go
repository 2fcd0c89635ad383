// Package client talks to a live Kubernetes API server, chosen by name from a kubeconfig.
//
// client-go supplies the kubeconfig and the authenticated transport. Its discovery and typed
// clients are left out: they import all of k8s.io/api, which every start of the binary would pay for.
package client

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"fleetgen/internal/base/problem"
)

// DefaultTimeout bounds one request.
const DefaultTimeout = 30 * time.Second

// Kubeconfig is the merged kubeconfig files.
type Kubeconfig struct {
	config *api.Config
	rules  *clientcmd.ClientConfigLoadingRules
}

// LoadKubeconfig reads the file at path or, if that is empty, those of KUBECONFIG or ~/.kube/config.
func LoadKubeconfig(path string) (*Kubeconfig, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = path
	rules.MigrationRules = nil // they write to the home directory
	config, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	return &Kubeconfig{config: config, rules: rules}, nil
}

// Connect prepares a client for a context, without sending a request. A timeout of 0 is DefaultTimeout.
// There is no fallback on the current context, nor on a Pod's service account.
func (k *Kubeconfig) Connect(context string, timeout time.Duration) (*Client, error) {
	entry, found := k.config.Contexts[context]
	if !found || context == "" {
		return nil, k.missing(context)
	}
	if target := k.config.Clusters[entry.Cluster]; target == nil || target.Server == "" {
		return nil, fmt.Errorf("context %s: the kubeconfig has no server for its cluster %q", context, entry.Cluster)
	}
	chosen := clientcmd.NewNonInteractiveClientConfig(*k.config, context, &clientcmd.ConfigOverrides{}, k.rules)
	config, err := chosen.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("context %s: %w", context, err)
	}
	config.UserAgent = "fleetgen"
	base, _, err := rest.DefaultServerUrlFor(config)
	if err != nil { // it would quote the URL, with any password
		return nil, fmt.Errorf("context %s: the server of its cluster %q is not a URL", context, entry.Cluster)
	}
	timeout = cmp.Or(timeout, DefaultTimeout)
	var plugin *strings.Replacer
	if config.ExecProvider != nil {
		plugin = limitPlugin(config, timeout)
	}
	if config.AuthProvider != nil {
		plugin = strings.NewReplacer() // it too may never answer
		if err := useAuthProvider(config, entry.AuthInfo); err != nil {
			return nil, fmt.Errorf("context %s: %w", context, err)
		}
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, fmt.Errorf("context %s: %w", context, err)
	}
	client := &Client{
		Context:   context,
		Server:    base.Scheme + "://" + base.Host + base.Path,
		Namespace: cmp.Or(entry.Namespace, "default"),
		base:      base,
		plugin:    plugin,
		timeout:   timeout,
		http:      &http.Client{Transport: transport, CheckRedirect: refuseRedirect},
	}
	client.Refresh()
	return client, nil
}

// refuseRedirect keeps the transport from giving the credentials to wherever a redirect leads.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

func (k *Kubeconfig) missing(context string) error {
	files := strings.Join(k.rules.GetLoadingPrecedence(), ", ")
	if len(k.config.Contexts) == 0 {
		return fmt.Errorf("no context %q: there are no contexts in %s\nset KUBECONFIG, or pass --kubeconfig", context, files)
	}
	nearest := problem.Nearest(context, slices.Sorted(maps.Keys(k.config.Contexts)), 3)
	return fmt.Errorf("no context %q in %s; the nearest: %s\n"+
		"set `context` in the cluster table, or pass --context; the current context is never used",
		context, files, strings.Join(nearest, ", "))
}
