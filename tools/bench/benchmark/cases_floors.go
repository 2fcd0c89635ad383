package benchmark

import (
	"context"
	"os"
)

const floorDir = "floor"

// floorsTopic times the file work that no renderer can avoid, with programs that do nothing else.
func floorsTopic() topic {
	return topic{
		cases: []benchCase{{
			name: "floor-read", title: "`grep -r` through `out/`, the templates and the fleet",
			prepare: []command{evalCached()},
			timed:   []command{{"grep", "-rlF", "AppEnvCluster.pkl", "out", "templates", "fleet"}},
			check:   prints("fleet/fleet.pkl"),
		}, {
			name: "floor-write", title: "`cp -R` of a rendered `out/`", dir: floorDir,
			setUp: func(ctx context.Context, w workspace) error {
				if err := os.Mkdir(w.path(floorDir), 0o755); err != nil {
					return err
				}
				return w.run(ctx, "", append(evalFleet(), "-m", floorDir+"/rendered"), nil)
			},
			timed: []command{{"cp", "-R", "rendered", "out"}},
			check: func(ctx context.Context, w workspace, want render) error { return sameFiles(ctx, w.in(floorDir), want) },
		}},
		targets: []target{ratio("floor-read", "eval"), ratio("floor-write", "eval")},
	}
}
