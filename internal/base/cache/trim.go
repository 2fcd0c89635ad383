package cache

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"
)

// SizeVariable sets how large the store may grow.
const SizeVariable = "FLEETGEN_CACHE_SIZE"

const (
	defaultLimit = 512 << 20
	blockSize    = 4096
	// usageFile holds the store's size, so that most runs need not list it.
	usageFile   = "usage"
	lockTimeout = 5 * time.Second
)

func sizeLimit() (int64, error) {
	text := os.Getenv(SizeVariable)
	if text == "" {
		return defaultLimit, nil
	}
	limit, err := humanize.ParseBytes(text)
	if err != nil || limit > math.MaxInt64 {
		return 0, fmt.Errorf("%s is %q, not a size such as 2GiB", SizeVariable, text)
	}
	return int64(limit), nil
}

// ours keeps removal from the user's own files, should the cache be pointed at a directory that has a results/.
func ours(name string) bool {
	const keyLength = 2 * len(Key{})
	return name == usageFile || len(name) >= keyLength && strings.Trim(name[:keyLength], "0123456789abcdef") == ""
}

func onDisk(size int64) int64 { return (size + blockSize - 1) / blockSize * blockSize }

// Close brings the store back within its limit, if this run has added to it.
func (s *Store) Close() {
	if s == nil || s.written.Load() == 0 {
		return
	}
	ledger := filepath.Join(s.dir, usageFile)
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(ledger)
	if locked, _ := lock.TryLockContext(ctx, 5*time.Millisecond); locked {
		defer func() { _ = lock.Unlock() }()
	}
	text, _ := os.ReadFile(ledger)
	usage, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || usage < 0 || usage > s.limit-s.written.Load() {
		usage = s.trim()
	} else {
		usage += s.written.Load()
	}
	s.written.Store(0)
	_ = os.WriteFile(ledger, strconv.AppendInt(nil, usage, 10), 0o600)
}

// trim removes the entries that were used longest ago, and leaves room so that the next run need not.
func (s *Store) trim() (usage int64) {
	listed, _ := os.ReadDir(s.dir)
	var entries []fs.FileInfo
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && ours(info.Name()) && info.Name() != usageFile {
			entries = append(entries, info)
			usage += onDisk(info.Size())
		}
	}
	if usage <= s.limit {
		return usage
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, oldest := range entries {
		if usage > s.limit-s.limit/5 && os.RemoveAll(filepath.Join(s.dir, oldest.Name())) == nil {
			usage -= onDisk(oldest.Size())
		}
	}
	return usage
}
