package benchmark

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func lintTopic(leaves []leaf) topic {
	lint := command{"fleetgen", "lint"}
	// The leaf gets a finding of its own, which no verdict from before the edit can have.
	doubled := edit{filepath.Join("fleet", leaves[len(leaves)/2].path(), "fleet.pkl"), "SHARD", "CLUSTER"}
	return topic{
		cases: []benchCase{{
			name: "lint", title: "`fleetgen lint --no-cache`", scales: true,
			prepare: []command{evalCached()}, timed: []command{cold("lint")}, exit: 1, check: prints("[plain-secret]"),
		}, {
			name: "lint-edited", title: "`fleetgen lint` again, one leaf edited",
			prepare: []command{evalCached(), lint}, edit: doubled, timed: []command{lint}, exit: 1,
			check: allOf(prints("[doubled-entry]"), printsWhatColdLintDoes()),
		}},
		targets: []target{ratioAtMost("lint", "eval", 3), ratioAtMost("lint-edited", "eval", 0.25)},
	}
}

// printsWhatColdLintDoes runs that lint only once, since every round makes the same edit.
func printsWhatColdLintDoes() check {
	var want strings.Builder
	return func(ctx context.Context, w workspace, _ render) error {
		if want.Len() == 0 {
			if err := endedWith(1, w.run(ctx, "", cold("lint"), &want)); err != nil {
				return err
			}
		}
		got, err := os.ReadFile(w.path(stdoutFile))
		if err == nil && string(got) != want.String() {
			err = fmt.Errorf("printed\n%.2000s\nand without the cache\n%.2000s", got, want.String())
		}
		return err
	}
}
