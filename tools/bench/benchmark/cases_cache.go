package benchmark

import (
	"context"
	"maps"
	"path/filepath"
	"strings"
)

func cacheTopic(leaves []leaf) topic {
	cached := []command{evalCached()}
	edited := leaves[len(leaves)/2].path()
	rename := edit{filepath.Join("fleet", edited, "fleet.pkl"), "SHARD", "PARTITION"}
	return topic{
		cases: []benchCase{{
			name: "fill", title: "`fleetgen eval` into an empty `out/`, filling the cache",
			timed: cached, check: sameFiles,
		}, {
			name: "unchanged", scales: true,
			title:   "`fleetgen eval` again, nothing changed",
			prepare: cached, timed: cached, check: allOf(prints(": 0 written"), sameFiles),
		}, {
			name: "edited", scales: true,
			title:   "`fleetgen eval` again, one leaf edited",
			prepare: cached, edit: rename, timed: cached, check: allOf(prints(": 1 written"), sameFilesAfter(rename, edited)),
		}},
		targets: []target{
			ratioAtMost("fill", "eval", 1.15),
			ratioAtMost("unchanged", "eval", 0.06),
			ratioAtMost("edited", "eval", 0.09),
		},
	}
}

// sameFilesAfter expects an edit of the sources to show, word for word, in one folder and nowhere else.
func sameFilesAfter(e edit, folder string) check {
	return func(ctx context.Context, w workspace, before render) error {
		want := maps.Clone(before.files)
		for path, content := range want {
			if strings.HasPrefix(path, folder+"/") {
				want[path] = strings.ReplaceAll(content, e.old, e.new)
			}
		}
		return sameFiles(ctx, w, render{files: want})
	}
}
