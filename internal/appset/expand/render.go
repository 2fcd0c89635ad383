package expand

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"fleetgen/internal/appset/application"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/manifest"
)

// MaxSetBytes bounds the text in one set's Applications. The engine's own limits hold for one row at a time.
const MaxSetBytes = 256 << 20

// generated is an Application, and where it comes from.
type generated struct {
	manifest.Object
	origin    string
	warnings  []string
	leftovers []tmpl.Leftover
}

// render works in parallel. Rows are started in order, so the error is always that of the first bad row.
func (r *run) render(ctx context.Context, at string, template *application.Template, rows []row) ([]generated, error) {
	apps, errs := make([]generated, len(rows)), make([]error, len(rows))
	var next, bytes atomic.Int64
	var failed atomic.Bool
	var workers sync.WaitGroup
	bytes.Store(r.bytesMade)
	for range min(runtime.GOMAXPROCS(0), len(rows)) {
		workers.Go(func() {
			for !failed.Load() && ctx.Err() == nil && bytes.Load() <= MaxSetBytes {
				i := int(next.Add(1)) - 1
				if i >= len(rows) {
					return
				}
				app := &apps[i]
				app.origin = at + ": " + rows[i].origin
				if app.Object, app.warnings, errs[i] = template.Render(rows[i].params); errs[i] != nil {
					failed.Store(true)
					return
				}
				app.leftovers = r.engine.Leftovers(app.Fields)
				bytes.Add(textSize(app.Fields))
			}
		})
	}
	workers.Wait()
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", apps[i].origin, err)
		}
	}
	if r.bytesMade = bytes.Load(); r.bytesMade > MaxSetBytes {
		return nil, fmt.Errorf("%s: the set's Applications are larger than the limit of %d MiB", at, MaxSetBytes>>20)
	}
	return apps, ctx.Err()
}

func textSize(value manifest.Value) int64 {
	size := 1 + int64(len(as[string](value)))
	for key, field := range as[object](value) {
		size += int64(len(key)) + textSize(field)
	}
	for _, item := range as[[]manifest.Value](value) {
		size += textSize(item)
	}
	return size
}
