package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"fleetgen/internal/pkl/typegen"
	"fleetgen/internal/pkl/typegen/builtin"
	"fleetgen/internal/testenv/apiserver"
)

const (
	typesDir    = "templates/k8s/"
	scopesFile  = "internal/kube/kinds/kinds_gen.go"
	schemasFile = "internal/kube/kinds/schema_gen.go"
	// release guards against whichever kube-apiserver happens to be on PATH.
	release      = "v1.34."
	headerPrefix = "Code generated from Kubernetes "
)

// generate returns every file that is generated from Kubernetes, by its path in the checkout.
func generate(ctx context.Context, server *apiserver.Server, pkl string) (map[string][]byte, error) {
	info, err := apiserver.GetJSON[version.Info](ctx, server, "/version")
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(info.GitVersion, release) {
		return nil, fmt.Errorf("kube-apiserver is %s, not %sx; run `make tools`", info.GitVersion, release)
	}
	header := headerPrefix + info.GitVersion + " by fleetgen. DO NOT EDIT."
	modules, err := builtin.Generate(func(path string) ([]byte, error) {
		return server.Get(ctx, path)
	}, header)
	if err != nil {
		return nil, err
	}
	served, err := readScopes(ctx, server)
	if err != nil {
		return nil, err
	}
	modules["builtinKinds.pkl"] = served.pklModule(header)
	files, err := typeFiles(ctx, pkl, modules)
	if err != nil {
		return nil, err
	}
	if files[scopesFile], err = served.goSource(header); err != nil {
		return nil, err
	}
	files[schemasFile], err = schemas(ctx, server, header)
	return files, err
}

// typeFiles formats modules, and returns them by their path in the checkout.
func typeFiles(ctx context.Context, pkl string, modules map[string][]byte) (map[string][]byte, error) {
	formatted, err := typegen.Format(ctx, pkl, modules)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, text := range formatted {
		files[typesDir+name] = text
	}
	return files, nil
}

// staleModules returns the Kubernetes modules that an earlier generation wrote and this one does not.
func staleModules(root string, files map[string][]byte) ([]string, error) {
	paths, err := fs.Glob(os.DirFS(root), typesDir+"*.pkl")
	if err != nil {
		return nil, err
	}
	var stale []string
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(root, path))
		if err != nil {
			return nil, err
		}
		if files[path] == nil && bytes.HasPrefix(text, []byte("// "+headerPrefix)) {
			stale = append(stale, path)
		}
	}
	return stale, nil
}
