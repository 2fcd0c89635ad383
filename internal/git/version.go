package git

import (
	"context"
	"fmt"
	"sync/atomic"

	"fleetgen/internal/base/problem"
)

// The oldest git that has `rev-parse --end-of-options` and `fetch --no-write-fetch-head`.
const minMajor, minMinor = 2, 30

var versionAccepted atomic.Bool

// checkVersion refuses a git that would answer with a page of usage, or misread an option.
func checkVersion(ctx context.Context) error {
	if versionAccepted.Load() {
		return nil
	}
	version, err := (&Repo{}).line(ctx, "version")
	if err != nil {
		return err
	}
	var major, minor int
	_, err = fmt.Sscanf(version, "git version %d.%d", &major, &minor)
	if err == nil && (major < minMajor || major == minMajor && minor < minMinor) {
		return problem.In("", "this needs git %d.%d or later, and found %s", minMajor, minMinor, version).
			WithHint("Upgrade git, or put a newer one first on PATH.")
	}
	versionAccepted.Store(true)
	return nil
}
