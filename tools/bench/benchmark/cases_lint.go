package benchmark

func lintTopic() topic {
	return topic{
		cases: []benchCase{{
			name: "lint", title: "`fleetgen lint --no-cache`",
			prepare: []command{evalFleet()}, timed: []command{cold("lint")}, exit: 1, check: prints("[plain-secret]"),
		}},
		targets: []target{ratioAtMost("lint", "eval", 3)},
	}
}
