package expand

import (
	"context"
	"fmt"
	"runtime"

	"fleetgen/internal/appset/application"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/base/parallel"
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

var errSetTooLarge = fmt.Errorf("the set's Applications are larger than the limit of %d MiB", MaxSetBytes>>20)

// render makes the rows' Applications in parallel. The error is always that of the first bad row.
func (r *run) render(ctx context.Context, at string, template *application.Template, rows []row) ([]generated, error) {
	apps := make([]generated, len(rows))
	err := parallel.Each(ctx, len(rows), runtime.GOMAXPROCS(0), func(i int) (err error) {
		app := &apps[i]
		app.origin = at + ": " + rows[i].origin
		app.Object, app.warnings, err = template.Render(rows[i].params)
		if err != nil {
			return fmt.Errorf("%s: %w", app.origin, err)
		}
		app.leftovers = r.engine.Leftovers(app.Fields)
		if r.bytesMade.Add(textSize(app.Fields)) > MaxSetBytes {
			return fmt.Errorf("%s: %w", at, errSetTooLarge)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return apps, nil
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
