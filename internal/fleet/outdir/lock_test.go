package outdir

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"
)

func TestSecondRunGivesUp(t *testing.T) {
	out := newOut(t)
	first, err := Lock(t.Context(), out, func() { t.Error("waited for a free directory") })
	must(t, err)
	defer first.Close()

	_, err = lockWithin(t.Context(), out, time.Millisecond, func() {})
	wantError(t, err, "another fleetgen run has held")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = Lock(ctx, out, cancel)
	equal(t, errors.Is(err, context.Canceled), true)
}

func TestSecondRunWaitsItsTurn(t *testing.T) {
	out := newOut(t)
	first, err := Lock(t.Context(), out, nil)
	must(t, err)
	waited := false
	// Closing removes the still empty directory, so the second run must make it again.
	second, err := Lock(t.Context(), out, func() { waited = true; must(t, first.Close()) })
	must(t, err)
	defer second.Close()
	equal(t, waited, true)
	plan, err := second.Plan([]Unit{leaf(east, "/a=1")}, Scope{})
	must(t, err)
	must(t, second.Apply(t.Context(), plan))
	holds(t, out, "a=1")
}

func TestLockLeavesNothingBehind(t *testing.T) {
	parent := t.TempDir()
	render(t, filepath.Join(parent, "deep/out"), Scope{})
	holds(t, parent)
}

func TestAFileIsNoOutputDirectory(t *testing.T) {
	out := newOut(t)
	put(t, filepath.Dir(out), "out", "mine")
	refused(t, out, Scope{}, nil, "not a directory")
}
