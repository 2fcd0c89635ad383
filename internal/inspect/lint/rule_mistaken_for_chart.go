package lint

import (
	"fmt"
	"path"
	"strings"

	"fleetgen/internal/kube/manifest"
)

func mistakenForChart(o *object, _ *cluster) []flaw {
	inFolder := path.Dir(o.file.Path) == o.leaf.String()
	if o.application == nil || !inFolder || !strings.HasSuffix(o.file.Path, "Chart.yaml") {
		return nil
	}
	spec := o.application.Fields["spec"]
	folder := manifest.At(spec, "source")
	if sources := manifest.ListAt(spec, "sources"); len(sources) > 0 {
		folder = sources[len(sources)-1]
	}
	if len(manifest.MapAt(folder, "directory")) > 0 {
		return nil
	}
	return []flaw{{
		message: fmt.Sprintf("%s is in a file that ends in Chart.yaml, so Argo CD takes the leaf for a Helm chart", o),
		remedy:  "It would deploy nothing of the leaf. Renew the template with `fleetgen init --upgrade`.",
	}}
}
