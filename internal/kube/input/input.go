// Package input reads the manifests that a user names: files, directories and standard input.
package input

import (
	"bytes"
	"path/filepath"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// Reader reads paths: files, directories and [Stdin]. A file that is named twice is read once.
type Reader struct {
	Stdin    []byte   // see [StdinFor]
	Except   []string // absolute directories not to search
	Warnings problem.List
}

// Item is a document or an item of a List, with the file that holds it.
type Item struct {
	File string
	manifest.Document
}

// Problem returns a problem at the item's line.
func (i Item) Problem(format string, args ...any) problem.Problem {
	fault := problem.In(i.File, format, args...)
	fault.Line = i.Line
	return fault
}

// Items is [Reader.Documents] with each List replaced by its items.
func (r *Reader) Items(paths []string, kind string) ([]Item, error) {
	documents, err := r.Documents(paths, kind)
	return Unwrap(documents), err
}

// Documents returns the documents of every kind in paths, and those that it could read even if it fails.
// Directories often hold chart templates, so there a broken file is an error only if it mentions kind.
func (r *Reader) Documents(paths []string, kind string) ([]Item, error) {
	var found []Item
	var faults problem.List
	var passedOver []string
	seen := map[string]bool{}
	for _, path := range paths {
		names, searched, err := r.filesOf(path)
		faults = append(faults, problem.From(err)...)
		for _, file := range names {
			identity := identityOf(file)
			if seen[identity] {
				continue
			}
			seen[identity] = true
			name, data, err := r.content(file)
			if err != nil {
				faults = append(faults, problem.From(err)...)
				continue
			}
			documents, err := manifest.ReadDocuments(data)
			if err != nil && searched && !mayHold(data, kind) {
				passedOver = append(passedOver, name)
			} else if err != nil {
				faults = append(faults, manifest.Locate(name, err))
			}
			for _, document := range documents {
				found = append(found, Item{name, document})
			}
		}
	}
	if len(passedOver) > 0 {
		warning := problem.In(passedOver[0], "passed over: not valid YAML, and no %s", kind)
		if len(passedOver) > 1 {
			warning = warning.WithHint("So were %d more.", len(passedOver)-1)
		}
		r.Warnings = append(r.Warnings, warning)
	}
	return found, faults.Err()
}

// Unwrap replaces each List by its items.
func Unwrap(documents []Item) (items []Item) {
	for _, document := range documents {
		for _, item := range manifest.Unwrap([]manifest.Document{document.Document}) {
			items = append(items, Item{document.File, item})
		}
	}
	return items
}

// filesOf lists the files that path stands for. searched means that it is a directory.
func (r *Reader) filesOf(path string) (names []string, searched bool, err error) {
	if path == Stdin {
		return []string{Stdin}, false, nil
	}
	if path == "" { // an unset shell variable must not stand for the current directory
		return nil, false, problem.In("", "a file's name is empty")
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, false, err
	}
	if files.IsDir(path) {
		names, err = manifest.FindFiles(path, r.Except...)
		return names, true, err
	}
	return []string{path}, false, nil
}

func (r *Reader) content(file string) (name string, data []byte, err error) {
	if file == Stdin {
		return StdinName, r.Stdin, nil
	}
	data, err = manifest.ReadFile(file)
	return file, data, err
}

func identityOf(file string) string {
	if file == Stdin {
		return file
	}
	return files.RealPath(file)
}

func mayHold(data []byte, kind string) bool {
	ascii := bytes.ReplaceAll(data, []byte{0}, nil) // in case the text is UTF-16
	return len(data) > manifest.MaxFileSize || bytes.Contains(ascii, []byte(kind))
}
