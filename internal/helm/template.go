package helm

import (
	"bytes"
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
const cacheFormat = 2

// output is what a chart gave on its first run, and on one that differed. second is nil if none did.
type output struct{ first, second []byte }

func (p *program) template(ctx context.Context, in *inputs) (*output, error) {
	version, err := p.identify(ctx)
	if err != nil {
		return nil, err
	}
	call := fmt.Sprintf("%d %q %s %s %q", cacheFormat, version, in.chart.digest, in.files.digest(), in.args)
	key := cache.KeyOf("helm", call)
	return p.outputs.Get(key, func() (*output, error) {
		history := p.historyOf(key, in)
		var result output
		var hit bool
		result.first, hit = p.cache.Get(key)
		repeats := history.repeatsNeeded(hit)
		if repeats == 0 {
			return &result, nil
		}
		err := p.inScratch(ctx, func(dir string) error {
			if err := errors.Join(in.chart.write(filepath.Join(dir, "chart")), in.files.write(dir)); err != nil {
				return err
			}
			if !hit {
				first, err := p.run(ctx, dir, []string{"TZ=UTC"}, in.args...)
				if err != nil {
					return err
				}
				result.first = first
			}
			return p.repeat(ctx, in, dir, repeats, &result)
		})
		if err != nil {
			return nil, err
		}
		history.record(repeats, result.second != nil)
		if !hit && result.second == nil { // a generated password is never kept
			p.cache.Put(key, result.first)
		}
		return &result, nil
	})
}

// repeat renders again until the output differs from the first, at most so many times.
func (p *program) repeat(ctx context.Context, in *inputs, dir string, times int, result *output) error {
	zone := "UTC"
	if in.readsClock() { // two runs in a row would see the same second, and the same date
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
		zone = "Etc/GMT-14"
		if time.Now().UTC().Hour() < 12 {
			zone = "Etc/GMT+12"
		}
	}
	for range times {
		again, err := p.run(ctx, dir, []string{"TZ=" + zone}, in.args...)
		if err != nil {
			return err
		}
		if !bytes.Equal(again, result.first) {
			result.second = append([]byte{}, again...) // not nil, even if it is empty
			return nil
		}
	}
	return nil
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
