package helm

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// cacheFormat changes whenever an old entry could mislead.
const cacheFormat = 1

// output is what a chart gave on two runs. second is nil if they were the same.
type output struct{ first, second []byte }

func (p *program) template(ctx context.Context, in *inputs) (*output, error) {
	version, err := p.identify(ctx)
	if err != nil {
		return nil, err
	}
	call := fmt.Sprintf("%d %q %s %s %q", cacheFormat, version, in.chart.digest, in.files.digest(), in.args)
	key := cache.KeyOf("helm", call)
	return p.outputs.Get(key, func() (*output, error) {
		if text, hit := p.cache.Get(key); hit {
			return &output{first: text}, nil
		}
		var result output
		if err := p.inScratch(ctx, func(dir string) error { return result.renderTwice(ctx, in, dir) }); err != nil {
			return nil, err
		}
		if slices.Equal(result.first, result.second) { // a generated password is never kept
			result.second = nil
			p.cache.Put(key, result.first)
		}
		return &result, nil
	})
}

func (o *output) renderTwice(ctx context.Context, in *inputs, dir string) (err error) {
	if err = errors.Join(in.chart.write(filepath.Join(dir, "chart")), in.files.write(dir)); err != nil {
		return err
	}
	o.first, err = run(ctx, dir, []string{"TZ=UTC"}, in.args...)
	if err != nil {
		return err
	}
	zone := "UTC"
	if in.readsClock() { // two runs in a row would see the same second, and the same date
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
		zone = "Etc/GMT-14"
		if time.Now().UTC().Hour() < 12 {
			zone = "Etc/GMT+12"
		}
	}
	o.second, err = run(ctx, dir, []string{"TZ=" + zone}, in.args...)
	return err
}

func (in *inputs) readsClock() bool {
	return in.chart.usage().readsClock || slices.ContainsFunc(in.values, clockCall.Match)
}

// objectsIn parses Helm's output, and leaves out the hooks that Argo CD never runs.
func objectsIn(text []byte, namespace string) ([]manifest.Object, error) {
	objects, err := manifest.Parse(text)
	if err != nil {
		// Helm has parsed it, but lets a repeated key pass, as Argo CD does.
		objects, err = parseLeniently(text)
		if err != nil {
			return nil, &helmError{"its output is not valid YAML"} // the parser's words may quote a Secret
		}
	}
	objects = slices.DeleteFunc(objects, argocd.IsIgnoredHook)
	for i, object := range objects {
		fields, _ := object.Fields["metadata"].(map[string]manifest.Value)
		clusterScoped, known := kinds.ClusterScoped(object.ID.Group, object.ID.Kind)
		if known && !clusterScoped && object.ID.Namespace == "" && namespace != "" && fields != nil {
			objects[i].ID.Namespace = namespace
			fields["namespace"] = namespace
		}
	}
	return objects, nil
}
