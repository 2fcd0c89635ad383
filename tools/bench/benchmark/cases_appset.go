package benchmark

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"fleetgen/internal/kube/manifest"
)

const (
	appsetDir  = "appset"
	appsetRepo = "https://git.example.com/deploy.git"
)

const appsetText = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: bench, namespace: argocd}
spec:
  goTemplate: true
  generators:
  - matrix:
      generators:
      - clusters: {selector: {matchLabels: {env: prod}}}
      - git: {repoURL: "` + appsetRepo + `", revision: HEAD, directories: [{path: "apps/*"}]}
  template:
    metadata:
      name: "{{.name}}-{{.path.basename}}"
      labels: {env: "{{.metadata.labels.env | upper}}"}
    spec:
      project: default
      source: {repoURL: "` + appsetRepo + `", targetRevision: HEAD, path: "{{.path.path}}"}
      destination: {server: "{{.server}}", namespace: "{{.path.basename}}"}
      syncPolicy: {automated: {prune: true}}
`

const clusterSecret = `---
apiVersion: v1
kind: Secret
metadata: {name: %s, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster, env: prod}}
stringData: {name: %[1]s, server: "https://%[1]s.example.com"}
`

// matrix is an ApplicationSet of clusters by directories.
type matrix struct{ clusters, directories int }

// appsetTopic has as many Applications as the fleet has leaves.
func appsetTopic(size Size) topic {
	m := matrix{clusters: size.Apps, directories: size.Envs * size.Clusters}
	return topic{
		cases: []benchCase{{
			name: "appset", scales: true,
			title: fmt.Sprintf("`fleetgen appset` of %d clusters by %d directories", m.clusters, m.directories),
			dir:   appsetDir, setUp: m.write,
			timed: []command{{"fleetgen", "appset", "set.yaml", "--clusters", "clusters.yaml", "--repo", appsetRepo + "=repo"}},
			check: m.check,
		}},
		targets: []target{timeUnder("appset", time.Second)},
	}
}

func clusterName(i int) string   { return fmt.Sprintf("cluster%04d", i) }
func directoryName(i int) string { return fmt.Sprintf("app%04d", i) }

func (m matrix) write(_ context.Context, w workspace) error {
	for i := range m.directories {
		if err := os.MkdirAll(w.path(filepath.Join(appsetDir, "repo", "apps", directoryName(i))), 0o755); err != nil {
			return err
		}
	}
	var secrets []byte
	for i := range m.clusters {
		secrets = fmt.Appendf(secrets, clusterSecret, clusterName(i))
	}
	if err := os.WriteFile(w.path(filepath.Join(appsetDir, "clusters.yaml")), secrets, 0o644); err != nil {
		return err
	}
	return os.WriteFile(w.path(filepath.Join(appsetDir, "set.yaml")), []byte(appsetText), 0o644)
}

// check expects every pair once, in order, with its own cluster and directory.
func (m matrix) check(_ context.Context, w workspace, _ render) error {
	stream, err := os.ReadFile(w.path(stdoutFile))
	if err != nil {
		return err
	}
	objects, err := manifest.Parse(stream)
	if err != nil {
		return err
	}
	if want := m.clusters * m.directories; len(objects) != want {
		return fmt.Errorf("printed %d Applications, not %d", len(objects), want)
	}
	for i, object := range objects {
		cluster, directory := clusterName(i/m.directories), directoryName(i%m.directories)
		want := fmt.Sprintf("%[1]s-%[2]s https://%[1]s.example.com apps/%[2]s", cluster, directory)
		got := fmt.Sprintf("%s %v %v", object.ID.Name,
			manifest.At(object.Fields, "spec", "destination", "server"), manifest.At(object.Fields, "spec", "source", "path"))
		if got != want {
			return fmt.Errorf("document %d is %s, not %s", i+1, got, want)
		}
	}
	return nil
}
