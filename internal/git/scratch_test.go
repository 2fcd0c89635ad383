package git

import (
	"testing"

	"fleetgen/internal/base/files"
)

func TestOnlyAbandonedScratchIsRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	open := func() *Scratch {
		scratch, err := NewScratch()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = scratch.Close() })
		return scratch
	}
	live, killed := open(), open()
	_ = killed.lock.Close() // all that the end of a process does
	open()
	if !files.Exists(live.Dir) || files.Exists(killed.Dir) {
		t.Errorf("live exists: %v; killed exists: %v", files.Exists(live.Dir), files.Exists(killed.Dir))
	}
}
