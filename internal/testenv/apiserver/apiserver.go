// Package apiserver runs a real etcd and kube-apiserver on loopback, for the generator and for tests.
//
// It does not use controller-runtime's envtest, nor client-go's discovery and restmapper:
// they import all of k8s.io/api, which takes minutes to compile.
package apiserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"k8s.io/client-go/rest"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/daemon"
)

// Server is a running, empty control plane. It has no controllers and no nodes.
type Server struct {
	// Config is an administrator's, with no rate limit.
	Config *rest.Config
	// Kubeconfig is the text of a kubeconfig file for the same administrator.
	Kubeconfig []byte

	dir       string
	processes []*daemon.Process
}

// Start starts a server from the programs that `make tools` installs. The caller must Stop it.
func Start() (*Server, error) { return StartWithServiceRange("10.0.0.0/24") }

// StartWithServiceRange is [Start] for more Services than fit there. A large range is no default:
// the server tries each of its addresses before it refuses a Service with a bad name.
func StartWithServiceRange(cidr string) (*Server, error) {
	etcd, etcdErr := testenv.Lookup("etcd")
	apiserver, apiserverErr := testenv.Lookup("kube-apiserver")
	if err := errors.Join(etcdErr, apiserverErr); err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		dir, err := os.MkdirTemp("", "fleetgen-apiserver-")
		if err != nil {
			return nil, err
		}
		server := &Server{dir: dir}
		if err = server.launch(context.Background(), etcd, apiserver, cidr); err == nil {
			return server, nil
		}
		err = errors.Join(err, server.Stop())
		if !daemon.IsPortTaken(err) || attempt == daemon.PortAttempts {
			return nil, fmt.Errorf("starting the API server: %w", err)
		}
	}
}

// ForTest starts a server that stops when the test ends.
func ForTest(t testing.TB) *Server {
	t.Helper()
	testenv.Program(t, "etcd")
	testenv.Program(t, "kube-apiserver")
	server, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Stop(); err != nil {
			t.Error(err)
		}
	})
	return server
}

// Stop ends both programs and deletes their data.
func (s *Server) Stop() error {
	for _, process := range slices.Backward(s.processes) {
		process.Kill()
	}
	return os.RemoveAll(s.dir)
}
