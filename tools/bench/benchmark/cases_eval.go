package benchmark

import (
	"fmt"
	"path/filepath"
	"time"
)

func evalTopic(leaves []leaf) topic {
	evalLeaf := cold("eval", filepath.Join("fleet", leaves[0].path()))
	return topic{
		cases: []benchCase{{
			name: "eval", scales: true,
			title: "`fleetgen eval --no-cache` into an empty `out/`",
			timed: []command{evalFleet()}, check: sameFiles,
		}, {
			name: "leaf", title: "`fleetgen eval --no-cache` of one leaf into an empty `out/`",
			timed: []command{evalLeaf}, check: sameFilesUnder(leaves[0].path()),
		}, {
			name: "leaf-in-full", title: "`fleetgen eval --no-cache` of one leaf into a full `out/`",
			prepare: []command{evalCached()}, timed: []command{evalLeaf}, check: sameFiles,
		}, {
			name: "argocd", title: "`fleetgen eval --no-cache` with an Application for each leaf",
			edit: edit{
				"fleet/fleet.pkl", "configMaps {",
				`argocd { repoURL = "https://git.example.com/deploy.git" }` + "\nconfigMaps {",
			},
			timed: []command{evalFleet()}, check: prints(fmt.Sprintf("%d written", len(leaves)*(objectsPerLeaf+1))),
		}},
		targets: []target{
			processUnder("eval", 600*megabyte),
			timeUnder("leaf", 300*time.Millisecond),
			timeUnder("leaf-in-full", 300*time.Millisecond),
			ratioAtMost("argocd", "eval", 1.4),
		},
	}
}
