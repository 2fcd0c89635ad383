package benchmark

func setTopic(leaves []leaf) topic {
	middle := leaves[len(leaves)/2]
	image := "registry.example.com/" + middle.App + ":99.0.0"
	return topic{
		cases: []benchCase{{
			name: "set", scales: true,
			title:   "`fleetgen set image --dry-run` for one app in one env, with a warm cache",
			prepare: []command{evalCached()},
			// A dry run proves the edit too, and leaves the sources as the other cases need them.
			timed: []command{{"fleetgen", "set", "image", image, "--app", middle.App, "--env", middle.Env, "--dry-run"}},
			check: allOf(prints("99.0.0"), sameFiles),
		}},
		targets: []target{ratioAtMost("set", "eval", 0.5)},
	}
}
