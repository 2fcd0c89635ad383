package benchmark

func reviewTopic() topic {
	rendered := []command{evalCached()}
	bumpImages, showsTheBump := edit{"fleet/*/fleet.pkl", "):2.", "):3."}, prints(":3.0.0")
	return topic{
		cases: []benchCase{{
			name: "check", scales: true,
			title:   "`fleetgen check --no-cache`",
			prepare: rendered, timed: []command{cold("check")}, check: prints("is up to date"),
		}, {
			name: "diff", scales: true,
			title:   "`fleetgen diff --no-cache` of an image bump on every leaf",
			prepare: rendered, edit: bumpImages, timed: []command{cold("diff")}, exit: 1, check: showsTheBump,
		}, {
			name: "diff-base", scales: true,
			title: "`fleetgen diff --no-cache --base HEAD` of the same",
			edit:  bumpImages, timed: []command{cold("diff", "--base", "HEAD")}, exit: 1, check: showsTheBump,
		}},
		targets: []target{ratioAtMost("diff", "eval", 1.5), ratioAtMost("diff-base", "eval", 2.5)},
	}
}
