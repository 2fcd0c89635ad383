package outdir

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"fleetgen/internal/base/parallel"
)

// slot is all that is known about one path that the run renders, or that a selected owner held.
type slot struct {
	path   string
	unit   *Unit // nil if it is not rendered
	data   []byte
	hash   string
	claims []Entry // from the index; several after a merge or an interrupted move
	holder string  // a selected owner that claims it
	shared bool    // an unselected owner claims it too

	onDisk      bool // as a regular file
	permissions fs.FileMode
	old         []byte
	oldHash     string
}

// recorded reports whether the index knows the content on disk.
func (s *slot) recorded() bool {
	return s.onDisk && slices.ContainsFunc(s.claims, func(e Entry) bool {
		return e.Hash == s.oldHash || e.earlier == s.oldHash
	})
}

// converted reports whether the content on disk is the render, or one that the index knows, but for CRLF line ends.
func (s *slot) converted() bool {
	withLF := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
	old := withLF(s.old)
	oldHash := hash(old)
	return s.unit != nil && bytes.Equal(old, withLF(s.data)) ||
		slices.ContainsFunc(s.claims, func(e Entry) bool { return e.Hash == oldHash || e.earlier == oldHash })
}

// owned reports whether the file on disk is ours. The mere intent to add a file does not make
// it so: the run may have died first, and the file be someone else's.
func (s *slot) owned() bool {
	return s.recorded() || s.onDisk && slices.ContainsFunc(s.claims, Entry.established)
}

func (e Entry) established() bool {
	return !e.Pending || e.earlier != ""
}

func (s *slot) pruned() bool {
	return s.unit == nil && !s.shared && s.owned()
}

func (s *slot) written() bool {
	return s.unit != nil && (!s.onDisk || !bytes.Equal(s.old, s.data))
}

// planner holds one comparison in progress.
type planner struct {
	dir      *Dir
	units    []Unit
	scope    Scope
	rendered map[string]*Unit // by owner

	selected   []Record
	unselected []Record

	slots   map[string]*slot
	sorted  []*slot
	names   map[string]spelling // by folded path: the files and folders that must exist afterwards
	folders map[string]listing  // the folders that were read
}

// Plan compares the units with the directory. It only reads: all of the index, and the
// scope's part of the rest. Whatever would make Apply unsafe is an error here.
func (d *Dir) Plan(units []Unit, scope Scope) (*Plan, error) {
	records, leftovers, err := d.readIndexes(nil)
	if err != nil {
		return nil, err
	}
	p := &planner{dir: d, units: units, scope: scope, rendered: make(map[string]*Unit, len(units))}
	if err := p.checkUnits(); err != nil {
		return nil, err
	}
	for _, record := range records {
		if p.rendered[record.Owner] != nil || scope.covers(record.Owner) {
			p.selected = append(p.selected, record)
		} else {
			p.unselected = append(p.unselected, record)
		}
	}
	var clash error
	parallel.Together(func() { clash = p.checkNames() }, p.fillSlots)
	if clash != nil {
		return nil, clash
	}
	if err := p.scan(); err != nil {
		return nil, err
	}
	plan := &Plan{dir: d}
	parallel.Together(
		func() { plan.indexes = p.indexUpdates(records) },
		func() { plan.Foreign, plan.Emptied = p.foreign(), p.emptied() },
		func() { plan.early, plan.late, err = p.removals() },
		func() { plan.Changes, plan.writes = p.changes() },
	)
	if err != nil {
		return nil, err
	}
	plan.IndexStale = leftovers && scope.shares(indexFolder) ||
		slices.ContainsFunc(plan.indexes, func(u indexUpdate) bool { return !bytes.Equal(u.old, u.final) })
	plan.Replaced = len(records) > 0 && !slices.ContainsFunc(records, func(r Record) bool { return p.exists(r.Owner) })
	return plan, nil
}

func (p *planner) exists(owner string) bool {
	return p.rendered[owner] != nil || p.scope.exists(owner)
}

func (p *planner) fileCount() (count int) {
	for i := range p.units {
		count += len(p.units[i].Files)
	}
	return count
}

func (p *planner) fillSlots() {
	p.slots = make(map[string]*slot, p.fileCount())
	at := func(path string) *slot {
		s := p.slots[path]
		if s == nil {
			s = &slot{path: path}
			p.slots[path] = s
			p.sorted = append(p.sorted, s)
		}
		return s
	}
	for i := range p.units {
		for _, file := range p.units[i].Files {
			s := at(file.Path)
			s.unit, s.data, s.hash = &p.units[i], file.Data, hash(file.Data)
		}
	}
	for _, record := range p.selected {
		for _, entry := range record.Files {
			s := at(entry.Path)
			s.claims = append(s.claims, entry)
			s.holder = record.Owner
		}
	}
	for _, record := range p.unselected {
		for _, entry := range record.Files {
			// One that was only about to add the file has no right to what is there now.
			if s := p.slots[entry.Path]; s != nil {
				s.shared = s.shared || entry.established()
			}
		}
	}
	slices.SortFunc(p.sorted, func(a, b *slot) int { return strings.Compare(a.path, b.path) })
}

func (p *planner) changes() ([]Change, []write) {
	changes := make([]Change, 0, len(p.sorted))
	var writes []write
	for _, s := range p.sorted {
		change := Change{Path: s.path, Owner: s.holder, Former: s.holder, Old: s.old, New: s.data}
		change.Edited = s.owned() && !s.recorded()
		change.CRLF = change.Edited && s.converted()
		switch {
		case s.pruned():
			change.Action = Remove
		case s.unit == nil:
			continue
		case !s.onDisk:
			change.Action = Create
			writes = append(writes, write{path: s.path, data: s.data, mode: fileMode})
		case s.written():
			change.Action = Update
			writes = append(writes, write{path: s.path, data: s.data, mode: s.permissions})
		}
		if s.unit != nil {
			change.Owner, change.Adopted = s.unit.Owner, s.onDisk && !s.owned()
		}
		changes = append(changes, change)
	}
	return changes, writes
}

func (p *planner) emptied() []string {
	var owners []string
	for _, record := range p.selected {
		if unit := p.rendered[record.Owner]; unit != nil && len(unit.Files) > 0 || !p.exists(record.Owner) {
			continue
		}
		if slices.ContainsFunc(record.Files, func(e Entry) bool { return e.established() || p.slots[e.Path].owned() }) {
			owners = append(owners, record.Owner)
		}
	}
	return slices.Compact(owners)
}
