package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/client"
)

// kubeFlags says how to reach clusters.
type kubeFlags struct {
	kubeconfig, context string
	timeout             time.Duration
	command             *cobra.Command
}

func (k *kubeFlags) register(command *cobra.Command) {
	k.command = command
	flags := command.Flags()
	flags.StringVar(&k.kubeconfig, "kubeconfig", "", "read this kubeconfig `file` (default: $KUBECONFIG, else ~/.kube/config)")
	flags.StringVar(&k.context, "context", "", "the kubeconfig context of a single cluster (default: the cluster table's context, else the cluster's name)")
	flags.DurationVar(&k.timeout, "request-timeout", client.DefaultTimeout, "give up on a request to a cluster after this long")
}

// load reads the kubeconfig for a command that is about to reach that many clusters.
func (k *kubeFlags) load(clusters int) (*client.Kubeconfig, error) {
	// An unset shell variable must not lead to another cluster than the one that was meant.
	for _, name := range []string{"kubeconfig", "context", "hub"} {
		if flag := k.command.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return nil, fmt.Errorf("--%s is empty; give it a value, or leave it out", name)
		}
	}
	if k.context != "" && clusters > 1 {
		return nil, fmt.Errorf("--context is for a single cluster, but %d are selected\nselect one with --cluster, or set `context` in the cluster table", clusters)
	}
	if k.timeout <= 0 {
		return nil, errors.New("--request-timeout must be more than 0")
	}
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // client-go would log to the terminal
	return client.LoadKubeconfig(k.kubeconfig)
}

// connect prepares a client for the cluster of a leaf.
func (k *kubeFlags) connect(config *client.Kubeconfig, facts render.Facts) (*client.Client, error) {
	return config.Connect(cmp.Or(k.context, facts.Context, facts.ClusterName), k.timeout)
}
