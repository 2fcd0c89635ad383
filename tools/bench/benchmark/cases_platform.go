package benchmark

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	operatorDir = "operator"
	// installBytes is the size of the operator's install file, for each cluster that it goes to.
	// At FullSize that is 5 MB on 30 clusters, and a small run stays quick.
	installBytes = 167_000
	teamLabel    = "team: platform"
)

// partOfLabel matches the label that each object and pod template of the install file has, and no selector.
var partOfLabel = regexp.MustCompile(`(?m)^( +)app\.kubernetes\.io/part-of: operator\n`)

const finishBlock = `finish {
  labels { ["team"] = "platform" }
  pods { ["otel"] { containers { new { name = "otel"; image = "registry.example.com/otel:1" } } } }
}
`

const operatorRoot = `amends "../templates/AppEnvCluster.pkl"

upstream { files { read("install.yaml") } }
finish { labels { ["team"] = "platform" } }
`

func platformTopic(size Size) topic {
	clusters := size.Apps
	bytes := clusters * installBytes
	return topic{
		cases: []benchCase{{
			name: "finish", title: "`fleetgen eval --no-cache` with a label and a sidecar from `finish`",
			edit:  edit{"fleet/fleet.pkl", "configMaps {", finishBlock + "configMaps {"},
			timed: []command{evalFleet()}, check: hasLabelsAndSidecars,
		}, {
			name: "upstream", once: true, dir: operatorDir,
			title: fmt.Sprintf("`fleetgen eval --no-cache` of %s of `upstream` on %d clusters, with a label",
				megabytes(int64(bytes)), clusters),
			setUp: func(_ context.Context, w workspace) error { return writeOperator(w, clusters, installFile(bytes)) },
			timed: []command{evalFleet()},
			check: func(_ context.Context, w workspace, _ render) error { return hasOperator(w.in(operatorDir), clusters) },
		}},
		targets: []target{ratioAtMost("finish", "eval", 1.4), ratioAtMost("upstream", "eval", 8)},
	}
}

// hasLabelsAndSidecars expects the label on each object and pod template, and the sidecar in each Deployment.
func hasLabelsAndSidecars(_ context.Context, w workspace, plain render) error {
	got, err := w.readOut()
	if err != nil {
		return err
	}
	for path := range plain.files {
		pods := 0
		if strings.HasSuffix(path, "-Deployment.yaml") {
			pods = 1
		}
		if strings.Count(got[path], teamLabel) != 1+pods || strings.Count(got[path], "name: otel\n") != pods {
			return fmt.Errorf("out/%s lacks the label or the sidecar, or has too many:\n%s", path, got[path])
		}
	}
	return nil
}

func writeOperator(w workspace, clusters int, install string) error {
	project, err := w.newProject(operatorDir, nil, nil)
	if err != nil {
		return err
	}
	sources := files{"fleet/fleet.pkl": operatorRoot, "fleet/install.yaml": install}
	for cluster := range clusters {
		sources[fmt.Sprintf("fleet/operator/prod/cluster%02d/fleet.pkl", cluster)] = "amends \"...\"\n"
	}
	return project.write(sources)
}

// hasOperator expects the same files on each cluster, which hold the install file's objects plus the label.
func hasOperator(w workspace, clusters int) error {
	install, err := os.ReadFile(w.path("fleet/install.yaml"))
	if err != nil {
		return err
	}
	want, err := objectsIn(partOfLabel.ReplaceAllString(string(install), "$0${1}"+teamLabel+"\n"))
	if err != nil {
		return err
	}
	got, err := w.readOut()
	if err != nil {
		return err
	}
	if len(got) != clusters*len(want) {
		return fmt.Errorf("gave %d files, not %d", len(got), clusters*len(want))
	}
	var first []string
	for path, content := range got {
		model := "operator/prod/cluster00/" + filepath.Base(path)
		if content != got[model] {
			return fmt.Errorf("out/%s differs from out/%s", path, model)
		}
		if path == model {
			first = append(first, content)
		}
	}
	return sameObjects(render{objects: want}, first...)
}
