package files

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// ErrNotRegular is the error for opening a directory, a pipe, a socket or a device.
var ErrNotRegular = errors.New("it is not a regular file")

// readFlags has O_NONBLOCK, or opening a pipe would hang.
const readFlags = unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOCTTY | unix.O_CLOEXEC

// Regular is a regular file that is open for reading. A run reads thousands of small files,
// and an [os.File] would double the system calls for each. The caller must Close it.
type Regular struct {
	Size        int64
	Permissions fs.FileMode
	Modified    time.Time

	name       string
	descriptor int
}

// Open opens a regular file, with more flags if need be.
func Open(path string, flags int) (Regular, error) {
	return open(path, func() (int, error) { return unix.Open(path, readFlags|flags, 0) })
}

// OpenIn opens an entry of a folder, unless it is a link.
func OpenIn(folder *os.File, name string) (Regular, error) {
	return open(name, func() (int, error) { return unix.Openat(int(folder.Fd()), name, readFlags|unix.O_NOFOLLOW, 0) })
}

// OpenUnlinked opens a regular file only if no part of its path is a link. It fails where the system cannot tell.
func OpenUnlinked(path string) (Regular, error) {
	return open(path, func() (int, error) { return openUnlinked(path) })
}

func open(name string, call func() (descriptor int, err error)) (Regular, error) {
	descriptor, err := Uninterrupted(call)
	if errors.Is(err, unix.ENXIO) { // a socket
		err = ErrNotRegular
	}
	if err != nil {
		return Regular{}, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	var stat unix.Stat_t
	_, err = Uninterrupted(func() (int, error) { return 0, unix.Fstat(descriptor, &stat) })
	if err == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		err = ErrNotRegular
	}
	if err != nil {
		_ = unix.Close(descriptor)
		return Regular{}, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return Regular{
		Size:        stat.Size,
		Permissions: fs.FileMode(stat.Mode).Perm(),
		Modified:    time.Unix(stat.Mtim.Unix()),
		name:        name,
		descriptor:  descriptor,
	}, nil
}

// Read returns the file's first bytes, at most limit of them. It uses buffer's memory if that is large enough.
func (f Regular) Read(buffer []byte, limit int64) ([]byte, error) {
	// With room for one byte more, a single read that stops at the known size also shows that the file ends there.
	data := slices.Grow(buffer[:0], int(min(f.Size, limit))+1)
	for int64(len(data)) < limit {
		data = slices.Grow(data, 1)
		room := data[len(data):min(int64(cap(data)), limit)]
		count, err := Uninterrupted(func() (int, error) { return unix.Pread(f.descriptor, room, int64(len(data))) })
		if err != nil {
			return nil, &fs.PathError{Op: "read", Path: f.name, Err: err}
		}
		data = data[:len(data)+count]
		if count == 0 || count < len(room) && int64(len(data)) == f.Size {
			break
		}
	}
	return data, nil
}

// ReadAll returns the whole file, as [Regular.Read] does.
func (f Regular) ReadAll(buffer []byte) ([]byte, error) { return f.Read(buffer, math.MaxInt64) }

// Close has no error to report, since nothing was written.
func (f Regular) Close() { _ = unix.Close(f.descriptor) }

// Uninterrupted repeats a system call that a signal cut short, as happens on network file systems.
func Uninterrupted(call func() (int, error)) (int, error) {
	for {
		if result, err := call(); !errors.Is(err, unix.EINTR) {
			return result, err
		}
	}
}
