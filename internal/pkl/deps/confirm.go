package deps

import (
	"crypto/sha256"
	"io/fs"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/cache"
)

// Observation is something that Pkl asked for, and what it got.
type Observation struct {
	Path    string
	Listing bool
	Digest  Digest
	// Request, if set, is a computed read that the module at Path made.
	Request *Request
	// Kept means that Pkl has the file from an earlier run. It will not ask again, and may have no use for it.
	Kept bool
}

// SawFile describes a file's content, or its absence.
func SawFile(path string, data []byte, present bool) Observation {
	seen := Observation{Path: filepath.Clean(path)}
	if present {
		seen.Digest = sha256.Sum256(data)
	}
	return seen
}

// SawListing describes a directory's entries.
func SawListing(dir string, entries []fs.DirEntry) Observation {
	if len(entries) == 0 {
		return Observation{Path: filepath.Clean(dir), Listing: true}
	}
	parts := make([]string, len(entries))
	for i, entry := range entries {
		parts[i] = entry.Type().String() + entry.Name()
	}
	return Observation{Path: filepath.Clean(dir), Listing: true, Digest: cache.KeyOf(parts...)}
}

// Confirm holds what Pkl read, in the order in which it did, against the snapshot.
func (s *Snapshot) Confirm(observations []Observation) {
	for _, seen := range observations {
		if seen.Request != nil {
			s.learn(seen.Path, *seen.Request)
		} else if !s.explains(seen) {
			s.distrusted.Store(true)
		}
	}
}

func (s *Snapshot) explains(seen Observation) bool {
	if expected, known := s.seen.Load(subject{seen.Path, seen.Listing}); known {
		return expected == seen.Digest
	}
	if seen.Kept {
		return true
	}
	// For a pattern's fixed segments Pkl probes, where the snapshot lists.
	return seen.Digest == Digest{} && s.listedWithout(seen.Path)
}

// listedWithout reports whether a listing shows that there is nothing at path.
func (s *Snapshot) listedWithout(path string) bool {
	for ; path != "/"; path = filepath.Dir(path) {
		if _, listed := s.seen.Load(subject{filepath.Dir(path), true}); listed {
			entries, _ := s.list(filepath.Dir(path))
			return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(path) })
		}
	}
	return false
}

// Trusted is false once Pkl has read something that was edited meanwhile, or that the sources do not explain.
func (s *Snapshot) Trusted() bool { return !s.distrusted.Load() }
