package benchmark

import "path/filepath"

func watchTopic(leaves []leaf) topic {
	folder := leaves[len(leaves)/2].path()
	watchCase := func(name, title string, untimed, timed int) benchCase {
		saves := saves{filepath.Join("fleet", folder, "fleet.pkl"), "SHARD", untimed, timed}
		return benchCase{
			name: name, title: title,
			prepare: []command{evalCached()}, timed: []command{append(evalCached(), "--watch")}, watch: &saves,
			check: sameFilesAfter(saves.upTo(untimed+timed), folder),
		}
	}
	return topic{
		cases: []benchCase{
			watchCase("watch", "`fleetgen eval --watch`, from the save of one leaf to its diff", 1, timedSaves),
			watchCase("watch-first", "the same for the first save after the start", 0, 1),
		},
		targets: []target{ratioAtMost("watch", "eval", 0.06), ratio("watch-first", "eval")},
	}
}

const timedSaves = 3
