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
	"fleetgen/internal/git"
)

const (
	fetchedHead  = "refs/fleetgen/head"
	fetchTimeout = 10 * time.Minute
)

// fetch returns an up-to-date bare copy. A copy that cannot be updated is never used.
func (s *Set) fetch(ctx context.Context, url string) (string, error) {
	remedy := fmt.Sprintf("To read a local copy, pass --repo %s=DIR.", Redact(url))
	if !s.options.Fetch {
		return "", problem.In("", "there is no local copy of %s", Redact(url)).WithHint("%s", remedy)
	}
	fetch := s.fetchIntoCache
	if s.options.NoCache {
		fetch = s.fetchAfresh
	}
	dir, err := fetch(ctx, url)
	if failure, ran := errors.AsType[*git.Error](err); ran {
		err = problem.In("", "cannot fetch %s", Redact(url)).WithHint("%s\n%s", Redact(failure.Stderr), remedy)
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = problem.In("", "cannot fetch %s within %s", Redact(url), fetchTimeout).WithHint("%s", remedy)
	}
	return dir, err
}

func (s *Set) fetchIntoCache(ctx context.Context, url string) (string, error) {
	cacheDir, err := cache.Dir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cacheDir, cache.ReposDir, fmt.Sprintf("%x", sha256.Sum256([]byte(Normalize(url)))))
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
	// The URL comes from the fleet, so it may not pick a transport that runs a program.
	repo := (&git.Repo{Dir: dir}).With("GIT_DIR="+dir, "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file", "GIT_TERMINAL_PROMPT=0")
	if _, err := repo.Run(ctx, nil, "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	args := []string{"fetch", "--quiet", "--prune", "--no-write-fetch-head", "--", url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"}
	_, err := repo.Run(ctx, nil, append(args, "+HEAD:"+fetchedHead)...)
	if failure, ran := errors.AsType[*git.Error](err); ran && failure.Stderr == "fatal: couldn't find remote ref HEAD" {
		if _, err = repo.Run(ctx, nil, "update-ref", "-d", fetchedHead); err == nil {
			_, err = repo.Run(ctx, nil, args...)
		}
	}
	return err
}
