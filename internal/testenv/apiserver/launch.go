package apiserver

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/keyutil"

	"fleetgen/internal/testenv/daemon"
)

const (
	loopback = "127.0.0.1"
	// patience is generous because a busy machine can take many times the usual few seconds.
	patience     = 2 * time.Minute
	pollInterval = 50 * time.Millisecond
)

func (s *Server) launch(ctx context.Context, etcd, apiserver, serviceRange string) error {
	ports, err := daemon.FreePorts(3)
	if err != nil {
		return err
	}
	clients, peers, secure := loopback+":"+ports[0], loopback+":"+ports[1], loopback+":"+ports[2]
	if err := s.run(etcd,
		"--data-dir=etcd-data", "--unsafe-no-fsync", "--log-level=warn",
		"--listen-client-urls=http://"+clients, "--advertise-client-urls=http://"+clients,
		"--listen-peer-urls=http://"+peers, "--initial-advertise-peer-urls=http://"+peers,
		"--initial-cluster=default=http://"+peers,
	); err != nil {
		return err
	}
	if err := s.await(ctx, func(ctx context.Context) error { return dial(ctx, clients) }); err != nil {
		return err
	}
	token := rand.Text()
	if err := s.writeCredentials(token); err != nil {
		return err
	}
	if err := s.run(apiserver,
		"--etcd-servers=http://"+clients, "--bind-address="+loopback, "--secure-port="+ports[2],
		// By default the server looks for an outside address and publishes it as its endpoint.
		"--advertise-address="+loopback, "--endpoint-reconciler-type=none",
		"--cert-dir=.", "--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-account-issuer=https://"+secure,
		"--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key",
		"--service-cluster-ip-range="+serviceRange, "--allow-privileged",
		// No controller creates the default service account that this plugin wants for a Pod.
		"--disable-admission-plugins=ServiceAccount",
	); err != nil {
		return err
	}
	return s.await(ctx, func(ctx context.Context) error { return s.connect(ctx, "https://"+secure, token) })
}

func (s *Server) writeCredentials(token string) error {
	key, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(s.dir, "accounts.key"), key, 0o600),
		os.WriteFile(filepath.Join(s.dir, "tokens.csv"), []byte(token+",admin,admin,system:masters\n"), 0o600),
	)
}

// connect sets Config and Kubeconfig, and fails until the server is ready.
func (s *Server) connect(ctx context.Context, host, token string) error {
	// The server writes its self-signed certificate while it starts.
	certificate, err := os.ReadFile(filepath.Join(s.dir, "apiserver.crt"))
	if err != nil {
		return err
	}
	s.Config = adminConfig(host, token, certificate)
	for _, path := range []string{"/readyz", "/api/v1/namespaces/default"} {
		if _, err := s.Get(ctx, path); err != nil {
			return err
		}
	}
	s.Kubeconfig, err = kubeconfig("admin", s.Config)
	return err
}

// await waits until ready succeeds. It gives up at once if a program exits.
func (s *Server) await(ctx context.Context, ready func(context.Context) error) error {
	var notReady error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(ctx context.Context) (bool, error) {
		notReady = ready(ctx)
		for _, process := range s.processes {
			if err := process.ExitError(); err != nil {
				return false, err
			}
		}
		return notReady == nil, nil
	})
	if wait.Interrupted(err) {
		return s.processes[len(s.processes)-1].Failure("is not ready", errors.Join(err, notReady))
	}
	return err
}

func dial(ctx context.Context, address string) error {
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	return connection.Close()
}

// run starts a program in the server's directory.
func (s *Server) run(program string, args ...string) error {
	command := exec.Command(program, args...)
	command.Dir = s.dir
	command.Env = []string{} // the caller's ETCD_* and proxy variables must not reconfigure the programs
	process, err := daemon.Start(command)
	if err == nil {
		s.processes = append(s.processes, process)
	}
	return err
}
