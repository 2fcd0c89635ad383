package benchmark

// startTopic measures what every command pays before it does anything, such as the libraries' initialisation.
func startTopic(leaves []leaf) topic {
	return topic{
		cases: []benchCase{{
			name: "list", scales: true,
			title: "`fleetgen list`, which evaluates nothing",
			timed: []command{{"fleetgen", "list"}}, check: prints(leaves[0].path()),
		}},
	}
}
