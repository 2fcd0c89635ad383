package benchmark

import "time"

func explainTopic(leaves []leaf) topic {
	middle := leaves[len(leaves)/2].path()
	return topic{
		cases: []benchCase{{
			name: "explain", scales: true,
			title: "`fleetgen explain --no-cache` of every line of one Deployment",
			timed: []command{cold("explain", middle, "Deployment/*")}, check: prints("fleet/" + middle + "/fleet.pkl:"),
		}},
		targets: []target{timeUnder("explain", time.Second)},
	}
}
