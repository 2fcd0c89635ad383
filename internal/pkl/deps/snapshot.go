// Package deps works out, without Pkl, all that a module's result can depend on, and digests it.
//
// Pkl asks for each file once per process, so watching it cannot tell which leaf needed what.
// The sources can: every import is a constant, and so are most reads. What Pkl is seen to read
// then only confirms the account, and supplies the targets of the reads that are computed.
package deps

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/parallel"
)

// Digest stands for content. That of an absent file is zero.
type Digest = cache.Key

// Options connects a snapshot with the sandbox and the cache.
type Options struct {
	Root string
	// Sources, by absolute path, stand in for the text of files.
	Sources map[string]string
	// Read and List fail where the sandbox would.
	Read func(path string) ([]byte, error)
	List func(dir string) ([]fs.DirEntry, error)
	// Recall returns what [Snapshot.Learned] gave for a module in an earlier run.
	Recall func(module Digest) []Request
	// OnInput is told of each path that is looked at.
	OnInput func(path string)
}

// Snapshot reads each input once. It is safe for concurrent use.
type Snapshot struct {
	options  Options
	modules  parallel.Memo[string, *module]
	closures parallel.Memo[string, *closure]
	files    parallel.Memo[string, Digest]
	listings parallel.Memo[string, []fs.DirEntry]

	seen       sync.Map // by subject, its Digest
	computing  sync.Map // by path, each *module that has computed reads
	distrusted atomic.Bool
}

type subject struct {
	path    string
	listing bool
}

// New returns a snapshot that has read nothing yet.
func New(options Options) *Snapshot { return &Snapshot{options: options} }

// errUntracked means that the inputs cannot be known, so the module must be evaluated every time.
var errUntracked = errors.New("the inputs cannot be tracked")

// Absent reports whether err says that there is no such file.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (s *Snapshot) read(path string) ([]byte, Digest, error) {
	s.options.OnInput(path)
	data, err := s.options.Read(path)
	if err != nil && !Absent(err) {
		return nil, Digest{}, err
	}
	seen := SawFile(path, data, err == nil)
	s.record(seen)
	return data, seen.Digest, nil
}

func (s *Snapshot) file(path string) (Digest, error) {
	return s.files.Get(path, func() (Digest, error) {
		_, digest, err := s.read(path)
		if text, replaced := s.options.Sources[path]; replaced { // a module that is read as data keeps its own text
			digest = cache.KeyOf(string(digest[:]), text)
		}
		return digest, err
	})
}

// readModule does not look at the file of a module that is replaced, and neither does Pkl.
func (s *Snapshot) readModule(path string) ([]byte, Digest, error) {
	if text, replaced := s.options.Sources[path]; replaced {
		return []byte(text), cache.KeyOf("replaced", text), nil
	}
	return s.read(path)
}

func (s *Snapshot) list(dir string) ([]fs.DirEntry, error) {
	return s.listings.Get(dir, func() ([]fs.DirEntry, error) {
		s.options.OnInput(dir)
		entries, err := s.options.List(dir)
		if err != nil && !Absent(err) {
			return nil, err
		}
		s.record(SawListing(dir, entries))
		return entries, nil
	})
}

func (s *Snapshot) record(seen Observation) {
	earlier, loaded := s.seen.LoadOrStore(subject{seen.Path, seen.Listing}, seen.Digest)
	if loaded && earlier != seen.Digest {
		s.distrusted.Store(true)
	}
}

// name is a path as digests spell it: the same wherever the checkout lies.
func (s *Snapshot) name(path string) string {
	relative, _ := filepath.Rel(s.options.Root, path) // both are absolute
	return relative
}
