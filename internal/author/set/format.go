package set

import (
	"context"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/pkl/install"
	"fleetgen/internal/pkl/typegen"
)

// formatWidth is where `pkl format` wraps a line. Shorter edits need no formatter.
const formatWidth = 100

// wrapLongLines keeps a formatted module formatted where an edit has made a line too long.
func (r *run) wrapLongLines(ctx context.Context) error {
	wrapped := maps.Clone(r.proved.draft)
	for path, text := range r.proved.draft {
		old := r.text(nil, path)
		isNewAndLong := func(line string) bool { return len(line) > formatWidth && !strings.Contains(old, line) }
		if !sources.IsModule(path) || !slices.ContainsFunc(strings.Split(text, "\n"), isNewAndLong) {
			continue
		}
		pkl, err := install.Find(ctx, install.Options{Explicit: r.fleet.Evaluator.Pkl})
		if err != nil {
			return err
		}
		both := map[string][]byte{"old.pkl": []byte(old), "new.pkl": []byte(text)}
		formatted, err := typegen.Format(ctx, pkl.Command[0], both, pkl.Command[1:]...)
		if err != nil {
			return err
		}
		if string(formatted["old.pkl"]) == old {
			wrapped[path] = string(formatted["new.pkl"])
		}
	}
	if maps.Equal(wrapped, r.proved.draft) {
		return nil
	}
	return r.adoptIfSame(ctx, wrapped)
}

// adoptIfSame takes another draft for the proved one, if both render alike.
func (r *run) adoptIfSame(ctx context.Context, other draft) error {
	leaves, err := r.render(ctx, slices.Collect(maps.Keys(r.proved.after)), other)
	if err != nil {
		return err
	}
	proved := fleet.NewBaseline(slices.Collect(maps.Values(r.proved.after)))
	if proved.Equal(fleet.NewBaseline(leaves)) {
		r.proved.draft = other
	}
	return nil
}
