package outdir

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/kube/argocd"
)

// searched returns the folders that are the scope's, with everything below them.
func (p *planner) searched() pathSet {
	folders := pathSet{".": p.scope.Covers == nil || p.scope.Share != nil}
	for _, unit := range p.units {
		folders[unit.Folder] = true
	}
	for _, record := range p.selected {
		folders[record.Folder] = true
	}
	delete(folders, "")
	return folders
}

// scan lists the scope's folders and those on the way to its files, and reads those files.
func (p *planner) scan() error {
	p.folders = make(map[string]listing)
	if p.dir.root == nil {
		return nil
	}
	searched, onTheWay := p.searched(), pathSet{}
	for folder := range searched {
		onTheWay.addParents(folder)
	}
	for _, s := range p.sorted {
		onTheWay.addParents(s.path)
	}
	for level := []string{"."}; len(level) > 0; {
		listings := make([]listing, len(level))
		err := inParallel(len(level), func(i int) (err error) {
			listings[i], err = p.scanFolder(level[i])
			return err
		})
		if err != nil {
			return err
		}
		var below []string
		for i, folder := range level {
			p.folders[folder] = listings[i]
			for name, kind := range listings[i] {
				if !kind.IsDir() || isReserved(name) {
					continue
				}
				if child := join(folder, name); onTheWay[child] || p.slots[child] != nil || searched.contains(child) {
					below = append(below, child)
				}
			}
		}
		level = below
	}
	return nil
}

func (p *planner) scanFolder(folder string) (listing, error) {
	handle, err := p.dir.openFolder(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // a reader holds no lock, so a writer may have pruned it
	}
	if err != nil {
		return nil, p.dir.failure(folder, "read the folder", err)
	}
	defer handle.Close()
	entries, err := list(handle)
	if err != nil {
		return nil, p.dir.failure(folder, "read the folder", err)
	}
	buffer := make([]byte, 4<<10)
	for name, kind := range entries {
		s := p.slots[join(folder, name)]
		if s == nil || !kind.IsRegular() {
			continue
		}
		err := s.read(handle, name, buffer)
		if errors.Is(err, fs.ErrNotExist) {
			delete(entries, name)
		} else if err != nil {
			return nil, p.dir.failure(s.path, "read the file", err)
		}
	}
	return entries, nil
}

// read fills in what is on disk. It borrows buffer, since most files equal the render and need no copy.
func (s *slot) read(folder *os.File, name string, buffer []byte) error {
	file, err := files.OpenIn(folder, name)
	if err != nil {
		return err
	}
	defer file.Close()
	old, err := file.ReadAll(buffer)
	if err != nil {
		return err
	}
	s.onDisk, s.permissions = true, file.Permissions
	if s.unit != nil && bytes.Equal(old, s.data) {
		s.old, s.oldHash = s.data, s.hash
	} else {
		s.old, s.oldHash = bytes.Clone(old), hash(old)
	}
	return nil
}

// foreign finds the manifests that are not ours in the scope's folders and beside its files.
func (p *planner) foreign() []Foreign {
	searched, beside, held := p.searched(), pathSet{}, pathSet{}
	applied := pathSet{argocd.ApplicationsDir: true}
	for _, s := range p.sorted {
		folder, _ := split(s.path)
		beside[folder] = true
	}
	for _, unit := range p.units {
		applied[unit.Folder] = true
	}
	for _, record := range p.unselected {
		applied[record.Folder] = true
		for _, entry := range record.Files {
			held[entry.Path] = true
		}
	}
	var found []Foreign
	for folder, entries := range p.folders {
		if !beside[folder] && !searched.contains(folder) {
			continue
		}
		for name, kind := range entries {
			if kind.IsDir() || !isManifest(name) {
				continue
			}
			file := join(folder, name)
			if s := p.slots[file]; !held[file] && (s == nil || s.unit == nil && !s.owned()) && p.scope.shares(file) {
				found = append(found, Foreign{Path: file, Applied: applied.contains(folder)})
			}
		}
	}
	slices.SortFunc(found, func(a, b Foreign) int { return strings.Compare(a.Path, b.Path) })
	return found
}

func isManifest(name string) bool {
	switch path.Ext(name) {
	case ".yaml", ".yml", ".json", ".jsonnet":
		return true
	}
	return false
}
