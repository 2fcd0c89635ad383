package benchmark

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/testenv"
)

const exampleDir = "example"

func exampleTopic(size Size) topic {
	fleet := &exampleFleet{leaves: size.leaves()}
	// The example's root treats prod differently, so its own envs come first.
	own := map[string]string{"env0": "prod", "env1": "qa", "env2": "dev"}
	for i, leaf := range fleet.leaves {
		if name, has := own[leaf.Env]; has {
			fleet.leaves[i].Env = name
		}
	}
	return topic{
		cases: []benchCase{{
			name: "example", title: "`fleetgen eval --no-cache` of as many leaves under the example fleet's root module",
			dir: exampleDir, setUp: fleet.setUp, timed: []command{evalFleet()}, check: fleet.check,
		}},
		targets: []target{ratio("example", "eval")},
	}
}

// exampleFleet is this checkout's root module and the modules beside it, with more envs, clusters and apps.
type exampleFleet struct {
	leaves []leaf
	sample files
}

func (e *exampleFleet) setUp(ctx context.Context, w workspace) error {
	project, err := w.newProject(exampleDir, e.leaves, layers("", "example/app", "example/env", "example/leaf"))
	if err != nil {
		return err
	}
	modules, err := filepath.Glob(filepath.Join(testenv.Root(), "fleet", "*.pkl"))
	if err != nil {
		return err
	}
	for _, module := range modules {
		content, err := os.ReadFile(module)
		if err != nil {
			return err
		}
		if err := project.write(files{"fleet/" + filepath.Base(module): string(content)}); err != nil {
			return err
		}
	}

	envs, clusters := "Environment> = new {\n", "\nclusters {\n"
	moreEnvs, moreClusters := envs, clusters
	for _, leaf := range e.leaves {
		if leaf.App != e.leaves[0].App {
			break
		}
		if leaf.Cluster == e.leaves[0].Cluster && strings.HasPrefix(leaf.Env, "env") {
			moreEnvs += fmt.Sprintf("[%[1]q] { domain = \"%[1]s.example.com\"; logLevel = \"info\" }\n", leaf.Env)
		}
		if leaf.Env == e.leaves[0].Env {
			moreClusters += fmt.Sprintf("[%q] { labels { [\"region\"] = \"eu\" } }\n", leaf.Cluster)
		}
	}
	err = project.change(edit{"fleet/environments.pkl", envs, moreEnvs}, edit{"fleet/fleet.pkl", clusters, moreClusters})
	if err != nil {
		return err
	}
	e.sample, err = w.renderWithPkl(ctx, exampleDir, sampleOf(e.leaves))
	return err
}

// check holds a sample against plain Pkl, and expects each leaf's own values and Application.
func (e *exampleFleet) check(_ context.Context, w workspace, _ render) error {
	got, err := w.in(exampleDir).readOut()
	if err != nil {
		return err
	}
	for _, leaf := range e.leaves {
		err := got.contain(
			expected{leaf.file("ConfigMap"), "SHARD: '" + leaf.Shard + "'\n"},
			expected{leaf.file("ConfigMap"), "TIMEOUT: " + leaf.Timeout + "\n"},
			expected{leaf.file("apps-Deployment"), leaf.App + ":" + leaf.Tag + "\n"},
			expected{leaf.application(), "path: out/" + leaf.path() + "\n"},
		)
		if err != nil {
			return err
		}
	}
	return got.include(e.sample)
}
