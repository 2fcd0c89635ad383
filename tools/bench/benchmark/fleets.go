package benchmark

import (
	"embed"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"
)

//go:embed fleets/*.tmpl
var fleetTemplates embed.FS

const (
	objectsPerLeaf  = 5
	applicationsDir = "_argocd"
)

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
	appIndex       int
}

func (l leaf) path() string { return filepath.Join(l.App, l.Env, l.Cluster) }

func (l leaf) namespace() string { return l.App + "-" + l.Env }

// file is where in out/ the object is that has the app's name. A kind has its group in front.
func (l leaf) file(kind string) string {
	return fmt.Sprintf("%s/%s-%s-%s.yaml", l.path(), l.namespace(), l.App, kind)
}

func (l leaf) application() string {
	return fmt.Sprintf("%s/%s/%s-%[2]s.yaml", applicationsDir, l.Cluster, l.namespace())
}

func (s Size) leaves() []leaf {
	leaves := make([]leaf, s.Apps*s.Envs*s.Clusters)
	for i := range leaves {
		app, env, cluster := i/s.Clusters/s.Envs, i/s.Clusters%s.Envs, i%s.Clusters
		leaves[i] = leaf{
			App: fmt.Sprintf("app%03d", app), Tag: fmt.Sprintf("2.%d.0", app),
			Env: fmt.Sprintf("env%d", env), Timeout: fmt.Sprintf("%ds", 10*(env+1)), Replicas: env + 2,
			Cluster: fmt.Sprintf("cluster%02d", cluster), Shard: strconv.Itoa(i + 1), appIndex: app,
		}
	}
	return leaves
}

// layout maps each file that a leaf needs to its template.
type layout func(leaf) map[string]string

// layers names the templates of the four layers. One without a name has no module.
func layers(root, app, env, own string) layout {
	return func(l leaf) map[string]string {
		sources := map[string]string{
			"fleet/fleet.pkl":                             root,
			"fleet/" + l.App + "/fleet.pkl":               app,
			"fleet/" + l.App + "/" + l.Env + "/fleet.pkl": env,
			"fleet/" + l.path() + "/fleet.pkl":            own,
		}
		maps.DeleteFunc(sources, func(_, template string) bool { return template == "" })
		return sources
	}
}

func lean(l leaf) map[string]string { return layers("pkl/root", "pkl/app", "pkl/env", "pkl/leaf")(l) }

// leanWithPeers has the same objects in fleet/, cue/ and kustomize/.
func leanWithPeers(l leaf) map[string]string {
	env := filepath.Join(l.App, l.Env)
	sources := map[string]string{
		"cue/cue.mod/module.cue":                        "cue/module",
		"cue/fleet.cue":                                 "cue/root",
		"cue/" + l.App + "/fleet.cue":                   "cue/app",
		"cue/" + env + "/fleet.cue":                     "cue/env",
		"cue/" + l.path() + "/fleet.cue":                "cue/leaf",
		"kustomize/" + env + "/base/kustomization.yaml": "kustomize/base",
		"kustomize/" + env + "/base/objects.yaml":       "kustomize/objects",
		"kustomize/" + l.path() + "/kustomization.yaml": "kustomize/leaf",
	}
	maps.Copy(sources, lean(l))
	return sources
}

func (w workspace) writeSources(leaves []leaf, sources layout) error {
	templates, err := template.ParseFS(fleetTemplates, "fleets/*.tmpl")
	if err != nil {
		return err
	}
	contents := files{}
	for _, leaf := range leaves {
		for file, name := range sources(leaf) {
			if _, made := contents[file]; made {
				continue
			}
			var content strings.Builder
			if err := templates.ExecuteTemplate(&content, name, leaf); err != nil {
				return err
			}
			contents[file] = content.String()
		}
	}
	return w.write(contents)
}
