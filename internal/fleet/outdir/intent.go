package outdir

import (
	"bytes"
	"maps"
	"slices"
)

// indexUpdate is one index file before, during and after Apply; nil means no file.
type indexUpdate struct {
	path               string
	old, intent, final []byte
}

// indexUpdates returns the indexes that Apply must write. The intent lists every file of the
// old and of the final index, so whenever a run stops, all that it wrote is accounted for.
func (p *planner) indexUpdates(old []Record) []indexUpdate {
	touched := pathSet{}
	var intent, final []Record
	for _, record := range p.selected {
		touched[record.Index] = true
		unit := p.rendered[record.Owner]
		leaving := record
		leaving.Files = nil
		for _, entry := range record.Files {
			if s := p.slots[entry.Path]; unit == nil || s.unit != unit || unit.Index != record.Index {
				leaving.Files = append(leaving.Files, s.pending(entry.Hash))
			}
		}
		intent = append(intent, leaving)
	}
	for _, unit := range p.units {
		touched[unit.Index] = true
		after := Record{Owner: unit.Owner, Index: unit.Index, Folder: unit.Folder, Cluster: unit.Cluster}
		during := after
		after.Files = make([]Entry, 0, len(unit.Files))
		during.Files = make([]Entry, 0, len(unit.Files))
		for _, file := range unit.Files {
			s := p.slots[file.Path]
			entry := Entry{Path: s.path, Hash: s.hash}
			after.Files = append(after.Files, entry)
			if s.written() {
				entry = s.pending(s.hash)
			}
			during.Files = append(during.Files, entry)
		}
		intent = append(intent, during)
		final = append(final, after)
	}
	for _, record := range p.unselected {
		if touched[record.Index] {
			intent = append(intent, record)
			final = append(final, record)
		}
	}

	before, during, after := byIndex(old), byIndex(normalize(intent)), byIndex(normalize(final))
	var updates []indexUpdate
	for _, index := range slices.Sorted(maps.Keys(touched)) {
		if slices.EqualFunc(before[index], during[index], Record.equal) &&
			slices.EqualFunc(during[index], after[index], Record.equal) {
			continue
		}
		updates = append(updates, indexUpdate{
			path:   join(indexFolder, indexFileName(index)),
			old:    encodeIndex(before[index]),
			intent: encodeIndex(during[index]),
			final:  encodeIndex(after[index]),
		})
	}
	return updates
}

// pending returns the entry for a file that is about to change hands or content, or to go.
func (s *slot) pending(hash string) Entry {
	entry := Entry{Path: s.path, Hash: hash, Pending: true}
	if s.unit != nil {
		entry.Hash = s.hash
	}
	switch {
	case s.recorded():
		entry.earlier = s.oldHash
	case s.owned():
		entry.earlier = s.claims[0].Hash // not the hash on disk: an edit by hand must stay one
	}
	return entry
}

func (r Record) equal(other Record) bool {
	return r.Owner == other.Owner && r.Folder == other.Folder && r.Cluster == other.Cluster &&
		slices.Equal(r.Files, other.Files)
}

func byIndex(records []Record) map[string][]Record {
	indexes := make(map[string][]Record)
	for _, record := range records {
		indexes[record.Index] = append(indexes[record.Index], record)
	}
	return indexes
}

// indexWrites sorts the updates into the steps of Apply.
func indexWrites(updates []indexUpdate) (intents, finals []write, obsolete []string) {
	for _, update := range updates {
		if !bytes.Equal(update.intent, update.old) {
			intents = append(intents, write{path: update.path, data: update.intent, mode: fileMode})
		}
		if update.final == nil {
			obsolete = append(obsolete, update.path)
		} else if !bytes.Equal(update.final, update.intent) {
			finals = append(finals, write{path: update.path, data: update.final, mode: fileMode})
		}
	}
	return intents, finals, obsolete
}
