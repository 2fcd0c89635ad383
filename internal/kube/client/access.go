package client

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// Access is how the user has asked for clusters to be reached.
type Access struct {
	Kubeconfig string // empty for the default files
	Context    string // replaces the context of a single cluster
	Timeout    time.Duration
}

// Connector makes the clients of one command.
type Connector struct {
	access Access
	config *Kubeconfig
}

// Load reads the kubeconfig for a command that is about to reach that many clusters, besides a hub.
func (a Access) Load(clusters int) (*Connector, error) {
	if a.Context != "" && clusters > 1 {
		return nil, fmt.Errorf("--context is for a single cluster, but %d are selected\n"+
			"select one with --cluster, or set `context` in the cluster table", clusters)
	}
	if a.Timeout <= 0 {
		return nil, errors.New("--request-timeout must be more than 0")
	}
	config, err := LoadKubeconfig(a.Kubeconfig)
	if err != nil {
		return nil, err
	}
	return &Connector{a, config}, nil
}

// Cluster prepares the client of a fleet's cluster. context is the cluster table's, and may be empty.
func (c *Connector) Cluster(name, context string) (*Client, error) {
	return c.config.Connect(cmp.Or(c.access.Context, context, name), c.access.Timeout)
}

// Knows reports whether the kubeconfig has the context of a fleet's cluster.
func (c *Connector) Knows(name, context string) bool {
	return c.config.config.Contexts[cmp.Or(context, name)] != nil
}

// Hub prepares the client of the cluster that Argo CD runs in.
func (c *Connector) Hub(context string) (*Client, error) {
	return c.config.Connect(context, c.access.Timeout)
}
