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
	dir, lock, err := lockCached(ctx, url)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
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

// lockCached returns where the cache keeps a repository, once no other run is changing it.
func lockCached(ctx context.Context, url string) (string, *flock.Flock, error) {
	cacheDir, err := cache.Dir()
	if err != nil {
		return "", nil, err
	}
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(repourl.Normalize(url))))
	dir := filepath.Join(cacheDir, cache.ReposDir, name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", nil, err
	}
	lock := flock.New(dir + ".lock")
	_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	return dir, lock, err
}

// replaceDamaged drops a cached copy that cannot be read, and opens a new one.
func (s *Set) replaceDamaged(ctx context.Context, url string) (*repository, error) {
	dir, lock, err := lockCached(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.RemoveAll(dir), lock.Close()); err != nil {
		return nil, err
	}
	dir, err = s.fetch(ctx, url)
	if err != nil {
		return nil, err
	}
	return s.readRepository(ctx, url, dir)
}

func (s *Set) fetchAfresh(ctx context.Context, url string) (string, error) {
	scratch, err := git.NewScratch()
	if err != nil {
		return "", err
	}
	s.onClose(scratch.Close)
	dir := filepath.Join(scratch.Dir, "mirror")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", err
	}
	return dir, fetchInto(ctx, dir, url)
}

func fetchInto(ctx context.Context, dir, url string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	return git.Mirror(ctx, dir, url)
}
