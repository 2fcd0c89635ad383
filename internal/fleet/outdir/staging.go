package outdir

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"fleetgen/internal/base/files"
)

// write is one file on its way to path.
type write struct {
	path string
	data []byte
	mode fs.FileMode

	lane   *os.File // the folder where it waits
	staged string   // its name there: a number, so that no controller takes it for a manifest
}

// stage writes every file into the staging folder. The caller closes the lanes, even after an error.
func (d *Dir) stage(ctx context.Context, batches ...[]write) (lanes []*os.File, err error) {
	if err := d.clearStaging(); err != nil {
		return nil, err
	}
	var writes []*write
	for _, batch := range batches {
		for i := range batch {
			writes = append(writes, &batch[i])
		}
	}
	// Each worker has its own folder, because the kernel locks a folder to create a file in it.
	for lane := range min(workers(), len(writes)) {
		folder, err := d.makeFolder(join(stagingFolder, strconv.Itoa(lane)))
		if err != nil {
			return lanes, d.failure(stagingFolder, "create the folder", err)
		}
		lanes = append(lanes, folder)
	}
	return lanes, inParallel(len(lanes), func(lane int) error {
		for i, w := range writes[len(writes)*lane/len(lanes) : len(writes)*(lane+1)/len(lanes)] {
			if err := errors.Join(ctx.Err(), d.checkpoint()); err != nil {
				return err
			}
			w.lane, w.staged = lanes[lane], strconv.Itoa(i)
			if err := w.create(); err != nil {
				return d.failure(w.path, "write the file", err)
			}
		}
		return nil
	})
}

// makeFolder opens a folder, and creates it if need be.
// Its files are then reached by their bare names, where os.Root would walk the whole path for each.
func (d *Dir) makeFolder(path string) (*os.File, error) {
	if err := d.root.MkdirAll(path, folderMode); err != nil {
		return nil, err
	}
	return d.root.OpenFile(path, readFlags|syscall.O_DIRECTORY, 0)
}

func (w *write) create() error {
	descriptor, err := files.Uninterrupted(func() (int, error) {
		const flags = unix.O_WRONLY | unix.O_CREAT | unix.O_EXCL | unix.O_CLOEXEC
		return unix.Openat(int(w.lane.Fd()), w.staged, flags, uint32(w.mode))
	})
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(descriptor), w.staged)
	_, err = file.Write(w.data)
	return errors.Join(err, file.Close())
}

func (w *write) moveTo(folder *os.File) error {
	_, name := split(w.path)
	_, err := files.Uninterrupted(func() (int, error) {
		return 0, unix.Renameat(int(w.lane.Fd()), w.staged, int(folder.Fd()), name)
	})
	return err
}

// place renames staged files to their paths, folder by folder.
func (d *Dir) place(writes []write) error {
	var folders []string
	inFolder := make(map[string][]write)
	for _, w := range writes {
		folder, _ := split(w.path)
		if inFolder[folder] == nil {
			folders = append(folders, folder)
		}
		inFolder[folder] = append(inFolder[folder], w)
	}
	return inParallel(len(folders), func(i int) error {
		if err := d.checkpoint(); err != nil {
			return err
		}
		folder, err := d.makeFolder(folders[i])
		if err != nil {
			return d.failure(folders[i], "create the folder", err)
		}
		defer folder.Close()
		for _, w := range inFolder[folders[i]] {
			if err := d.checkpoint(); err != nil {
				return err
			}
			if err := w.moveTo(folder); err != nil {
				return d.failure(w.path, "write the file", err)
			}
		}
		return nil
	})
}

// clearStaging removes the staging folder, and the index folder if that leaves it empty.
func (d *Dir) clearStaging() error {
	if err := d.checkpoint(); err != nil {
		return err
	}
	if err := d.root.RemoveAll(stagingFolder); err != nil {
		return d.failure(stagingFolder, "remove the folder", err)
	}
	return d.remove(removal{folders: []string{indexFolder}})
}
