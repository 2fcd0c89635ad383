// Package input reads ApplicationSets and cluster registries from users' files.
package input

import (
	"bytes"
	"os"
	"path/filepath"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// StdinName stands in for a file name where the text came from [Stdin].
const StdinName = "standard input"

// Reader reads paths: files, directories and [Stdin].
type Reader struct {
	Stdin    []byte
	Except   []string // absolute directories not to search
	Warnings problem.List
}

// located is a document, or an item of a List.
type located struct {
	file string
	manifest.Document
}

func (l located) problem(format string, args ...any) problem.Problem {
	fault := problem.In(l.file, format, args...)
	fault.Line = l.Line
	return fault
}

// read returns the documents of all paths, with Lists still whole. Directories often hold
// chart templates, so there a broken file is only an error if it mentions the wanted kind.
func (r *Reader) read(paths []string, kind string) ([]located, error) {
	var found []located
	var faults problem.List
	var passedOver []string
	seen := map[string]bool{}
	for _, path := range paths {
		files, searched, err := r.filesOf(path)
		faults = append(faults, problem.From(err)...)
		for _, file := range files {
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
				found = append(found, located{name, document})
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

func (r *Reader) filesOf(path string) (files []string, searched bool, err error) {
	if path == Stdin {
		return []string{Stdin}, false, nil
	}
	if path == "" { // an unset shell variable must not stand for the current directory
		return nil, false, problem.In("", "a file's name is empty")
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, false, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		files, err = manifest.FindFiles(path, r.Except...)
		return files, true, err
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
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return resolved
	}
	return file
}

func mayHold(data []byte, kind string) bool {
	ascii := bytes.ReplaceAll(data, []byte{0}, nil) // of UTF-16
	return len(data) > manifest.MaxFileSize || bytes.Contains(ascii, []byte(kind))
}

// items replaces each List by its items.
func items(documents []located) (all []located) {
	for _, document := range documents {
		for _, item := range manifest.Unwrap([]manifest.Document{document.Document}) {
			all = append(all, located{document.file, item})
		}
	}
	return all
}
