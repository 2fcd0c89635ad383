package set

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"fleetgen/internal/author/change"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
)

const journalVersion = 1

// journal lies in the fleet's directory while several files are written, so that a kill between two can be undone.
type journal struct {
	Version int    `json:"version"`
	Note    string `json:"note"`
	Files   []File `json:"files"` // with paths from the fleet's directory
}

// current is a file's text, which is empty if there is none.
func current(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", problem.In(path, "cannot be read: %v", files.Cause(err))
	}
	return string(data), nil
}

func put(changes *change.Set, path, text string) {
	if text == "" {
		changes.Remove(path)
	} else {
		changes.Replace(path, []byte(text))
	}
}

func write(dir, root string, edited []File) error {
	record := journal{Version: journalVersion, Note: "`fleetgen set` was killed. The next one restores these files first."}
	for _, file := range edited {
		text, err := current(file.Path)
		if err != nil {
			return err
		}
		if text != file.Old {
			return problem.In(file.Path, "was edited meanwhile").WithHint("Nothing was changed. Run the command again.")
		}
		if file.Path, err = filepath.Rel(dir, file.Path); err != nil {
			return err
		}
		record.Files = append(record.Files, file)
	}
	data, err := json.MarshalIndent(record, "", "  ")
	if err != nil {
		return err
	}
	changes := change.Set{Within: root, Remedy: "The sources are as they were."}
	if len(edited) > 1 {
		changes.Replace(filepath.Join(dir, tree.SetJournal), data)
	}
	for _, file := range edited {
		put(&changes, file.Path, file.New)
	}
	changes.Remove(filepath.Join(dir, tree.SetJournal))
	_, err = changes.Apply()
	return err
}

// restore takes back what a killed run has written. It writes over no later edit.
func restore(f *fleet.Fleet, root string, dryRun bool) error {
	path := filepath.Join(f.Tree.Dir, tree.SetJournal)
	text, err := current(path)
	if err != nil || text == "" {
		return err
	}
	var record journal
	if json.Unmarshal([]byte(text), &record) != nil || record.Version != journalVersion {
		return problem.In(path, "is no record that this fleetgen can read").WithHint("Check the sources, and delete it.")
	}
	if dryRun {
		return problem.In(path, "an earlier `set` was killed while it wrote").
			WithHint("Without --dry-run, `set` first restores the files.")
	}
	changes := change.Set{Within: root}
	for _, file := range record.Files {
		file.Path = filepath.Join(f.Tree.Dir, file.Path)
		switch text, err := current(file.Path); {
		case err != nil:
			return err
		case text == file.New:
			put(&changes, file.Path, file.Old)
		case text != file.Old:
			return problem.In(file.Path, "was edited after an earlier `set` was killed while it wrote").
				WithHint("%s has the files as they were. Check the sources, and delete it.", problem.Path(path))
		}
	}
	restored := problem.Count(len(changes.Paths()), "file", "files")
	changes.Remove(path)
	if _, err := changes.Apply(); err != nil {
		return err
	}
	f.Observer.Note("restored %s that a killed `set` had written", restored)
	f.Tree, err = tree.Walk(f.Tree.Dir, f.Out) // layers may have come or gone
	return err
}
