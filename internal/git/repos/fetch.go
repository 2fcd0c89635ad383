package repos

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/git"
)

const fetchTimeout = 10 * time.Minute

// fetch returns an up-to-date bare copy. A copy that cannot be updated is never used.
func (s *Set) fetch(ctx context.Context, url string) (string, error) {
	shown := repourl.Redact(url)
	remedy := fmt.Sprintf("To read a local copy, pass --repo %s=DIR.", shown)
	if !s.options.Fetch {
		return "", problem.In("", "there is no local copy of %s", shown).WithHint("%s", remedy)
	}
	fetch := s.fetchIntoCache
	if s.options.NoCache {
		fetch = s.fetchAfresh
	}
	dir, err := fetch(ctx, url)
	if failure, ran := errors.AsType[*git.Error](err); ran {
		err = problem.In("", "cannot fetch %s", shown).WithHint("%s\n%s", repourl.Redact(failure.Stderr), remedy)
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = problem.In("", "cannot fetch %s within %s", shown, fetchTimeout).WithHint("%s", remedy)
	}
	return dir, err
}

func (s *Set) fetchIntoCache(ctx context.Context, url string) (string, error) {
	cacheDir, err := cache.Dir()
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(repourl.Normalize(url))))
	dir := filepath.Join(cacheDir, cache.ReposDir, name)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	earlier, _ := os.ReadDir(dir) // unreadable is as good as empty
	err = fetchInto(ctx, dir, url)
	if _, ran := errors.AsType[*git.Error](err); !ran || len(earlier) == 0 {
		return dir, err
	}
	fresh, err := s.fetchAfresh(ctx, url)
	if err == nil { // so the cached copy was at fault
		err = os.RemoveAll(dir)
	}
	return fresh, err
}

func (s *Set) fetchAfresh(ctx context.Context, url string) (string, error) {
	dir, err := os.MkdirTemp("", "fleetgen-repo-")
	if err != nil {
		return "", err
	}
	s.onClose(func() error { return os.RemoveAll(dir) })
	return dir, fetchInto(ctx, dir, url)
}

func fetchInto(ctx context.Context, dir, url string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	return git.Mirror(ctx, dir, url)
}
