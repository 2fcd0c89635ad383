package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/explain"
	"fleetgen/internal/kube/manifest"
)

const mostNearest = 3

// namingArguments is how many arguments name the object: a file, or a leaf and KIND/NAME.
func namingArguments(args []string) int {
	if len(args) > 0 && manifest.IsManifestFile(args[0]) {
		return 1
	}
	return 2
}

func (e *explainer) openTarget(dir string) (*fleet.Fleet, error) {
	scope := fleet.In(dir)
	scope.Out = e.out
	e.renderer.hideSecrets = !*e.showSecrets
	return e.renderer.open(scope)
}

func (e *explainer) open(ctx context.Context, target *fleet.Fleet, id tree.ID) (*explain.Leaf, error) {
	options, err := target.RenderOptions()
	if err != nil {
		return nil, err
	}
	leaf, warnings, err := explain.Open(ctx, target.Tree, id, options)
	e.console.Warn(target.Redact(warnings, err))
	return leaf, err
}

// leafNamed takes app/env/cluster, or the leaf's directory or module.
func leafNamed(fleet *tree.Fleet, typed string) (tree.ID, error) {
	if id, valid := tree.ParseID(strings.TrimSuffix(typed, "/")); valid && fleet.Has(id) {
		return id, nil
	}
	names, real := make([]string, len(fleet.Leaves)), files.RealPath(typed)
	for i, leaf := range fleet.Leaves {
		if real == leaf.Dir || slices.Contains(leaf.Modules, real) {
			return leaf.ID, nil
		}
		names[i] = leaf.String()
	}
	if len(names) == 0 {
		return tree.ID{}, fmt.Errorf("there is no leaf %s: the fleet has none", typed)
	}
	return tree.ID{}, fmt.Errorf("there is no leaf %s; nearest: %s", typed, strings.Join(problem.Nearest(typed, names, mostNearest), ", "))
}

// findFile returns the objects that a file of the output directory holds once it is rendered.
func (e *explainer) findFile(ctx context.Context, args []string) (leaf *explain.Leaf, matches []objectref.Match, err error) {
	absolute := files.RealPath(args[0])
	target, err := e.openTarget(cmp.Or(e.fleet, fleetOf(absolute)))
	if err != nil {
		return nil, nil, err
	}
	name, inside := strings.CutPrefix(filepath.ToSlash(absolute), filepath.ToSlash(files.RealPath(target.Out))+"/")
	if !inside {
		return nil, nil, problem.List{problem.In(absolute, "is not in the output directory, %s", problem.Path(target.Out)).
			WithHint("Name a rendered manifest, or give its directory with --out and its fleet with --fleet.")}
	}
	id, err := ownerOf(target, name)
	if err != nil {
		return nil, nil, err
	}
	if leaf, err = e.open(ctx, target, id); err != nil {
		return nil, nil, err
	}
	var names []string
	for _, file := range leaf.Files() {
		if names = append(names, file.Path); file.Path != name {
			continue
		}
		if len(file.Objects) == 0 {
			return nil, nil, problem.List{problem.In(absolute, "holds no Kubernetes object")}
		}
		if onDisk, err := manifest.ReadFile(absolute); err == nil && !bytes.Equal(onDisk, file.Data) {
			e.console.Warn(problem.List{problem.In(absolute, "is out of date; explaining what the fleet renders now").WithHint("`fleetgen eval` rewrites it.")})
		}
		for _, object := range file.Objects {
			matches = append(matches, objectref.Match{File: &file, ID: object})
		}
		return leaf, matches, nil
	}
	return nil, nil, problem.List{problem.In(absolute, "is not rendered by %s", id).
		WithHint("Nearest: %s\nFor an object that was dropped, run: fleetgen explain %s KIND/NAME",
			cmp.Or(strings.Join(problem.Nearest(name, names, mostNearest), ", "), "none"), id)}
}

// fleetOf finds the fleet whose default output directory holds a file. It is empty if there is none.
func fleetOf(file string) string {
	for out := filepath.Dir(file); out != filepath.Dir(out); out = filepath.Dir(out) {
		if filepath.Base(out) != "out" {
			continue
		}
		for _, dir := range []string{filepath.Join(filepath.Dir(out), "fleet"), filepath.Dir(out)} {
			if modules, _ := os.ReadDir(dir); slices.ContainsFunc(modules, func(m os.DirEntry) bool { return filepath.Ext(m.Name()) == ".pkl" }) {
				return dir
			}
		}
	}
	return ""
}

// ownerOf finds the leaf that renders a file: by its folder, or for an Application by the index, or else by its default name.
func ownerOf(target *fleet.Fleet, name string) (tree.ID, error) {
	parts := strings.Split(name, "/")
	if parts[0] != render.ApplicationsDir {
		return leafNamed(target.Tree, path.Join(parts[:max(1, min(3, len(parts)-1))]...))
	}
	out, err := outdir.Open(target.Out)
	if err != nil {
		return tree.ID{}, err
	}
	defer out.Close()
	records, err := out.Owners()
	if err != nil {
		return tree.ID{}, err
	}
	var known []string
	for _, record := range records {
		for _, entry := range record.Files {
			if entry.Path == name {
				return leafNamed(target.Tree, record.Owner)
			} else if strings.HasPrefix(entry.Path, render.ApplicationsDir+"/") {
				known = append(known, entry.Path)
			}
		}
	}
	for _, leaf := range target.Tree.Leaves {
		if path.Base(name) == leaf.App+"-"+leaf.Env+"-"+leaf.Cluster+".yaml" {
			return leaf.ID, nil
		}
	}
	if len(known) == 0 {
		return tree.ID{}, fmt.Errorf("no leaf is known to render %s; run `fleetgen eval` first", name)
	}
	return tree.ID{}, fmt.Errorf("no leaf is known to render %s; nearest: %s", name, strings.Join(problem.Nearest(name, known, mostNearest), ", "))
}
