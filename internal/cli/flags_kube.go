package cli

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"fleetgen/internal/kube/client"
)

// kubeFlags says how to reach clusters.
type kubeFlags struct {
	values  client.Access
	command *cobra.Command
}

func addKubeFlags(command *cobra.Command) *kubeFlags {
	k := &kubeFlags{command: command}
	flags := command.Flags()
	flags.StringVar(&k.values.Kubeconfig, "kubeconfig", "",
		"read this kubeconfig `file` (default: $KUBECONFIG, else ~/.kube/config)")
	flags.StringVar(&k.values.Context, "context", "",
		"the kubeconfig context of a single cluster (default: the cluster table's context, else the cluster's name)")
	flags.DurationVar(&k.values.Timeout, "request-timeout", client.DefaultTimeout,
		"give up on a request to a cluster after this long")
	return k
}

// access refuses a flag that is given but empty: an unset shell variable must not lead to another cluster.
func (k *kubeFlags) access() (client.Access, error) {
	for _, name := range []string{"kubeconfig", "context", "hub"} {
		if flag := k.command.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return client.Access{}, fmt.Errorf("--%s is empty; give it a value, or leave it out", name)
		}
	}
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // client-go would log to the terminal
	return k.values, nil
}
