package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"sigs.k8s.io/yaml"

	"fleetgen/internal/pkl/typegen"
	"fleetgen/internal/pkl/typegen/builtin"
)

// argoCDUpstream is the copy of Argo CD's files among the reference data.
const argoCDUpstream = "argocd/upstream"

var argoCDTag = regexp.MustCompile("(?m)^- Tag: `(v[^`\\s]+)`")

// generateArgoCD returns the types of Argo CD's kinds, by their path in the checkout.
func generateArgoCD(ctx context.Context, upstream, pkl string) (map[string][]byte, error) {
	sourcesFile := filepath.Join(upstream, "SOURCES.md")
	sources, err := os.ReadFile(sourcesFile)
	if err != nil {
		return nil, err
	}
	tag := argoCDTag.FindSubmatch(sources)
	if tag == nil {
		return nil, fmt.Errorf("%s does not give Argo CD's version; add a line like \"- Tag: `v3.0.0`\"", sourcesFile)
	}
	var crds []typegen.CRD
	for _, name := range []string{"application-crd.yaml", "appproject-crd.yaml"} {
		path := filepath.Join(upstream, "manifests", "crds", name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var crd typegen.CRD
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		crds = append(crds, crd)
	}
	header := fmt.Sprintf("Code generated from Argo CD %s by fleetgen. DO NOT EDIT.", tag[1])
	modules, err := builtin.GenerateArgoCD(crds, header)
	if err != nil {
		return nil, err
	}
	files, err := typeFiles(ctx, pkl, modules)
	if err != nil {
		return nil, err
	}
	files[applicationFile], err = applicationShape(crds, header)
	return files, err
}
