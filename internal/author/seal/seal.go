// Package seal tells whether the user has edited a file that fleetgen generated, by the checksum that it was given.
// Where that checksum is stored is up to each kind of file.
package seal

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
)

// State is how a file relates to what fleetgen wrote there, and to what it would write now.
type State int

// The states. Overwriting loses the user's work only in the last two.
const (
	Absent   State = iota
	Current        // what fleetgen would write now
	Outdated       // what fleetgen wrote earlier
	Edited         // fleetgen wrote it, and it has changed since
	Foreign        // not known to be fleetgen's
)

// Checksum ignores CRLF, which git may bring in on checkout.
func Checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(withLF(content))) }

func withLF(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }

// File is what lies at a generated file's path.
type File struct {
	Exists  bool
	Regular bool
	Content []byte // of a regular file, with LF for CRLF

	checksum string
}

// Read does not follow a symlink. An absent file is no error.
func Read(dir fs.FS, name string) (File, error) {
	info, err := fs.Lstat(dir, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return File{}, nil
	case err != nil:
		return File{}, err
	case !info.Mode().IsRegular():
		return File{Exists: true}, nil
	}
	content, err := fs.ReadFile(dir, name)
	if err != nil {
		return File{}, err
	}
	return File{Exists: true, Regular: true, Content: withLF(content), checksum: Checksum(content)}, nil
}

// State takes the checksums of what fleetgen would write now, and of what it wrote. Either is empty if there is none.
func (f File) State(wanted, recorded string) State {
	switch {
	case !f.Exists:
		return Absent
	case f.Regular && f.checksum == wanted:
		return Current
	case f.Regular && f.checksum == recorded:
		return Outdated
	case recorded != "":
		return Edited
	}
	return Foreign
}
