// Package cache keeps results between runs, under keys made from all that they depend on.
// Whatever goes wrong with it only costs time, so reading and writing report no errors.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"fleetgen/internal/base/files"
)

const (
	resultsDir = "results"
	// Marking an entry as used is a write, so a recent mark is left alone.
	useResolution = time.Hour
)

// Key names an entry.
type Key = [sha256.Size]byte

// KeyOf makes a key that differs whenever a part does.
func KeyOf(parts ...string) Key {
	text := make([]byte, 0, 512) // most fit, and then stay off the heap
	for _, part := range parts {
		text = append(append(strconv.AppendInt(text, int64(len(part)), 10), ':'), part...)
	}
	return sha256.Sum256(text)
}

// Store is safe for concurrent use, by several processes too. A nil Store holds and keeps nothing.
type Store struct {
	dir     string
	limit   int64
	written atomic.Int64
}

// Open returns the store within a cache directory. The caller must Close it.
func Open(cacheDir string) (*Store, error) {
	limit, err := sizeLimit()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cacheDir, resultsDir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if owner, known := info.Sys().(*syscall.Stat_t); known && int(owner.Uid) != os.Geteuid() {
		return nil, errors.New(dir + " belongs to another user")
	}
	if info.Mode().Perm() != 0o700 { // as after CI has restored it from an archive
		if err := os.Chmod(dir, 0o700); err != nil {
			return nil, err
		}
	}
	return &Store{dir: dir, limit: limit}, nil
}

func (s *Store) path(key Key) string { return s.dir + "/" + hex.EncodeToString(key[:]) }

// Get returns an entry's content. One that is damaged or half written is a miss.
func (s *Store) Get(key Key) (content []byte, hit bool) {
	if s == nil {
		return nil, false
	}
	file, err := files.Open(s.path(key), syscall.O_NOFOLLOW)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	if file.Size > s.limit {
		return nil, false
	}
	data, err := file.ReadAll(nil)
	if err != nil || len(data) < sha256.Size || !bytes.Equal(data[:sha256.Size], seal(key, data[sha256.Size:])) {
		return nil, false
	}
	if now := time.Now(); now.Sub(file.Modified) > useResolution {
		_ = os.Chtimes(s.path(key), now, now)
	}
	return data[sha256.Size:], true
}

// Put writes in place: the seal makes a rename needless.
func (s *Store) Put(key Key, content []byte) {
	if s == nil {
		return
	}
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := os.OpenFile(s.path(key), flags, 0o600)
	if errors.Is(err, os.ErrExist) && os.RemoveAll(s.path(key)) == nil {
		file, err = os.OpenFile(s.path(key), flags, 0o600)
	}
	if err != nil {
		return
	}
	defer file.Close()
	written, _ := file.Write(append(seal(key, content), content...))
	s.written.Add(onDisk(int64(written)))
}

// seal covers the key too, so that one entry cannot pass for another.
func seal(key Key, content []byte) []byte {
	hash := sha256.New()
	hash.Write(key[:])
	hash.Write(content)
	return hash.Sum(nil)
}
