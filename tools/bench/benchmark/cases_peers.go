package benchmark

import (
	"path/filepath"
	"runtime"
)

func peersTopic(leaves []leaf) topic {
	var modules, packages, outDirs []string
	var builds []command
	for _, leaf := range leaves {
		modules = append(modules, filepath.Join("fleet", leaf.path(), "fleet.pkl"))
		packages = append(packages, "./"+leaf.path())
		outDir := filepath.Join("out", leaf.path())
		outDirs = append(outDirs, outDir)
		builds = append(builds, command{"kustomize", "build", filepath.Join("kustomize", leaf.path()), "-o", outDir})
	}
	return topic{
		cases: []benchCase{{
			name: "pkl-stream", title: "`pkl eval` to stdout, no files",
			timed: []command{append(command{"pkl", "eval"}, modules...)}, check: sameObjectsOnStdout,
		}, {
			name: "cue", title: "`cue export` to stdout, no files", dir: "cue",
			timed: []command{append(command{"cue", "export", "-e", "objects", "--out", "yaml"}, packages...)},
			check: sameObjectsOnStdout,
		}, {
			name: "pkl-files", title: "`pkl eval -m`", once: true,
			timed: []command{append(command{"pkl", "eval", "-m", "out"}, modules...)}, check: sameFiles,
		}, {
			name: "kustomize", title: "`kustomize build` for each leaf, one a core", once: true,
			outDirs: outDirs,
			timed:   builds, jobs: runtime.NumCPU(), check: sameObjectsInFiles,
		}},
		targets: []target{
			ratioAtMost("eval", "pkl-stream", 1.4),
			ratioAtMost("eval", "cue", 0.5),
			ratio("eval", "pkl-files"),
			ratio("eval", "kustomize"),
		},
	}
}
