package benchmark

func getTopic() topic {
	return topic{
		cases: []benchCase{{
			name: "get", scales: true,
			title:   "`fleetgen get --no-cache` of every Deployment's images",
			prepare: []command{evalCached()},
			timed:   []command{cold("get", "Deployment/*", "spec.template.spec.containers[*].image")},
			check:   prints("registry.example.com/app000:2.0.0"),
		}},
		targets: []target{ratioAtMost("get", "check", 1)},
	}
}
