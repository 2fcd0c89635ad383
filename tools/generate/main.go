// Generate rewrites templates/k8s and the generated files of internal/kube/kinds from a real API server
// and from Argo CD's CRDs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/apiserver"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	// An interrupt has to reach the deferred Stop, which deletes the server's data.
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer cancel()
	pkl, err := testenv.Lookup("pkl")
	if err != nil {
		return fmt.Errorf("%w\nrun `make tools`", err)
	}
	server, err := apiserver.Start()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	files, err := generate(ctx, server, pkl)
	if err != nil {
		return err
	}
	upstream, err := testenv.LookupShared(argoCDUpstream)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(os.Stderr, "generate: ../shared/%s is not there, so Argo CD's types are kept as they are\n",
			argoCDUpstream)
		return write(testenv.Root(), files)
	}
	argoCD, err := generateArgoCD(ctx, upstream, pkl)
	if err != nil {
		return err
	}
	maps.Copy(files, argoCD)
	return write(testenv.Root(), files)
}

func write(root string, files map[string][]byte) error {
	stale, err := staleModules(root, files)
	if err != nil {
		return err
	}
	for path, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(root, path), text, 0o644))
	}
	for _, path := range stale {
		err = errors.Join(err, os.Remove(filepath.Join(root, path)))
	}
	return err
}
