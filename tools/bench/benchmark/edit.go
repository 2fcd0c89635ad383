package benchmark

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// edit replaces text in the sources that a glob matches. The zero edit changes nothing.
type edit struct{ files, old, new string }

// apply makes the edit, and returns how to take it back.
func (e edit) apply(w workspace) (undo func() error, err error) {
	originals := map[string][]byte{}
	undo = func() (err error) {
		for path, text := range originals {
			err = errors.Join(err, os.WriteFile(path, text, 0o644))
		}
		return err
	}
	if e.files == "" {
		return undo, nil
	}
	paths, err := filepath.Glob(w.path(e.files))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("no source matches %s", e.files)
	}
	for _, path := range paths {
		if originals[path], err = os.ReadFile(path); err != nil {
			return nil, err
		}
		if !bytes.Contains(originals[path], []byte(e.old)) {
			return nil, fmt.Errorf("%s has no %q to edit", path, e.old)
		}
		if err := os.WriteFile(path, bytes.Replace(originals[path], []byte(e.old), []byte(e.new), 1), 0o644); err != nil {
			return nil, err
		}
	}
	return undo, nil
}

// change makes edits for good.
func (w workspace) change(edits ...edit) error {
	for _, e := range edits {
		if _, err := e.apply(w); err != nil {
			return err
		}
	}
	return nil
}
