package benchmark

import (
	"os"
	"strings"
)

const largeDir = "x10"

func scaleTopic(size Size) topic {
	large := Size{Apps: 10 * size.Apps, Envs: size.Envs, Clusters: size.Clusters}
	return topic{
		cases: []benchCase{{
			name: "eval-x10", title: "`fleetgen eval --no-cache` of ten times the leaves", dir: largeDir,
			setUp: func(w workspace) error {
				if err := os.CopyFS(w.in(largeDir).path("templates"), os.DirFS(w.path("templates"))); err != nil {
					return err
				}
				return writeSources(w.path(largeDir), large.leaves(), "fleet/")
			},
			timed: []command{evalFleet()},
			check: func(w workspace, small render) error {
				return sameFiles(w.in(largeDir), extrapolate(small, size.leaves()[0], large.leaves()))
			},
		}},
		targets: []target{ratioAtMost("eval-x10", "eval", 11), togetherUnder("eval-x10", 1000*megabyte)},
	}
}

// extrapolate gives the files of any leaves from those of a model leaf's app, in the same env and cluster.
func extrapolate(small render, model leaf, leaves []leaf) render {
	byFolder := map[string][]string{}
	for path := range small.files {
		folder := path[:strings.LastIndexByte(path, '/')]
		byFolder[folder] = append(byFolder[folder], path)
	}
	twins, want := map[[2]string]leaf{}, files{}
	for _, leaf := range leaves {
		place := [2]string{leaf.Env, leaf.Cluster}
		if leaf.App == model.App { // it comes first
			twins[place] = leaf
		}
		twin := twins[place]
		own := strings.NewReplacer(twin.App, leaf.App, ":"+twin.Tag, ":"+leaf.Tag, "'"+twin.Shard+"'", "'"+leaf.Shard+"'")
		for _, path := range byFolder[twin.path()] {
			want[own.Replace(path)] = own.Replace(small.files[path])
		}
	}
	return render{files: want}
}
