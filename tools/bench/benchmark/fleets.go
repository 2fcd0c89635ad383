package benchmark

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"
)

//go:embed fleets/*.tmpl
var fleetTemplates embed.FS

const objectsPerLeaf = 5

// Size is the shape of the fleet: every app runs in every env on every cluster.
type Size struct{ Apps, Envs, Clusters int }

// FullSize is the fleet that the targets are set for.
func FullSize() Size { return Size{Apps: 30, Envs: 5, Clusters: 10} }

// leaf holds the values that make each leaf differ from every other.
type leaf struct {
	App, Tag       string
	Env, Timeout   string
	Replicas       int
	Cluster, Shard string
}

func (l leaf) path() string { return filepath.Join(l.App, l.Env, l.Cluster) }

func (s Size) leaves() []leaf {
	leaves := make([]leaf, s.Apps*s.Envs*s.Clusters)
	for i := range leaves {
		app, env, cluster := i/s.Clusters/s.Envs, i/s.Clusters%s.Envs, i%s.Clusters
		leaves[i] = leaf{
			App: fmt.Sprintf("app%03d", app), Tag: fmt.Sprintf("2.%d.0", app),
			Env: fmt.Sprintf("env%d", env), Timeout: fmt.Sprintf("%ds", 10*(env+1)), Replicas: env + 2,
			Cluster: fmt.Sprintf("cluster%02d", cluster), Shard: strconv.Itoa(i + 1),
		}
	}
	return leaves
}

// sources maps each file that a leaf needs, in any of the three languages, to its template.
func (l leaf) sources() map[string]string {
	env := filepath.Join(l.App, l.Env)
	return map[string]string{
		"fleet/fleet.pkl":                               "pkl/root",
		"fleet/" + l.App + "/fleet.pkl":                 "pkl/app",
		"fleet/" + env + "/fleet.pkl":                   "pkl/env",
		"fleet/" + l.path() + "/fleet.pkl":              "pkl/leaf",
		"cue/cue.mod/module.cue":                        "cue/module",
		"cue/fleet.cue":                                 "cue/root",
		"cue/" + l.App + "/fleet.cue":                   "cue/app",
		"cue/" + env + "/fleet.cue":                     "cue/env",
		"cue/" + l.path() + "/fleet.cue":                "cue/leaf",
		"kustomize/" + env + "/base/kustomization.yaml": "kustomize/base",
		"kustomize/" + env + "/base/objects.yaml":       "kustomize/objects",
		"kustomize/" + l.path() + "/kustomization.yaml": "kustomize/leaf",
	}
}

// writeFleets writes the same objects as dir/fleet, dir/cue and dir/kustomize.
func writeFleets(dir string, leaves []leaf) error { return writeSources(dir, leaves, "") }

// writeSources writes the sources whose paths start with prefix.
func writeSources(dir string, leaves []leaf, prefix string) error {
	templates, err := template.ParseFS(fleetTemplates, "fleets/*.tmpl")
	if err != nil {
		return err
	}
	written := map[string]bool{}
	for _, leaf := range leaves {
		for file, name := range leaf.sources() {
			if written[file] || !strings.HasPrefix(file, prefix) {
				continue
			}
			written[file] = true
			var content bytes.Buffer
			if err := templates.ExecuteTemplate(&content, name, leaf); err != nil {
				return err
			}
			path := filepath.Join(dir, file)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				return err
			}
			if err := os.WriteFile(path, content.Bytes(), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
