package benchmark

import (
	"context"
	"fmt"
	"os"
	"reflect"

	"gopkg.in/yaml.v3"
)

const helmDir = "helm"

func helmTopic(size Size) topic {
	// As many leaves in more apps: FullSize becomes 50 apps of 30.
	size.Apps, size.Clusters = size.Apps*5/3, max(1, size.Clusters*3/5)
	leaves := size.leaves()
	layout := func(l leaf) map[string]string {
		sources := layers("helm/root", "helm/app", "", "helm/leaf")(l)
		sources["fleet/"+l.App+"/values.yaml"] = "helm/values"
		return sources
	}
	return topic{
		cases: []benchCase{{
			name: "helm", dir: helmDir,
			title: fmt.Sprintf("`fleetgen eval --no-cache` of %d Helm components, from %d values files of 160 lines",
				len(leaves), size.Apps),
			setUp: func(_ context.Context, w workspace) error {
				_, err := w.newProject(helmDir, leaves, layout)
				return err
			},
			timed: []command{evalFleet()},
			check: func(_ context.Context, w workspace, _ render) error { return hasMergedValues(w.in(helmDir), leaves) },
		}},
		targets: []target{ratioAtMost("helm", "eval", 1.3)},
	}
}

// hasMergedValues expects in each Application its app's values file, as Go reads it, with the leaf's own value.
func hasMergedValues(w workspace, leaves []leaf) error {
	got, err := w.readOut()
	if err != nil {
		return err
	}
	if len(got) != len(leaves) {
		return fmt.Errorf("gave %d files, not %d", len(got), len(leaves))
	}
	for _, leaf := range leaves {
		text, err := os.ReadFile(w.path("fleet/" + leaf.App + "/values.yaml"))
		if err != nil {
			return err
		}
		var want map[string]any
		if err := yaml.Unmarshal(text, &want); err != nil {
			return err
		}
		want["config"].(map[string]any)["shard"] = leaf.Shard

		var application struct {
			Spec struct {
				Sources []struct {
					Helm struct {
						Values map[string]any `yaml:"valuesObject"`
					}
				}
			}
		}
		if err := yaml.Unmarshal([]byte(got[leaf.application()]), &application); err != nil {
			return err
		}
		if sources := application.Spec.Sources; len(sources) != 1 || !reflect.DeepEqual(sources[0].Helm.Values, want) {
			return fmt.Errorf("out/%s is missing or has other values than\n%v", leaf.application(), want)
		}
	}
	return nil
}
