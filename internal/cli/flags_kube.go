package cli

import (
	"log/slog"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"fleetgen/internal/kube/client"
)

// kubeFlags says how to reach clusters.
type kubeFlags struct {
	values client.Access
}

func addKubeFlags(command *cobra.Command) *kubeFlags {
	k := &kubeFlags{}
	flags := command.Flags()
	flags.StringVar(&k.values.Kubeconfig, "kubeconfig", "",
		"read this kubeconfig `file` (default: $KUBECONFIG, else ~/.kube/config)")
	flags.StringVar(&k.values.Context, "context", "",
		"the kubeconfig context of a single cluster (default: the cluster table's context, else the cluster's name)")
	flags.DurationVar(&k.values.Timeout, "request-timeout", client.DefaultTimeout,
		"give up on a request to a cluster after this long")
	return k
}

func (k *kubeFlags) access() client.Access {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // client-go would log to the terminal
	return k.values
}
