package outdir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
)

const indexSuffix = ".index"

// ApplicationSetsIndex lists the files of every ApplicationSet. A fleet's indexes are named after its clusters.
const ApplicationSetsIndex = "_applicationsets"

// indexFileName escapes capitals too, so that no two indexes differ only in case.
func indexFileName(index string) string {
	var name strings.Builder
	for i, c := range []byte(index) {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_' || c == '.' && i > 0 {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "%%%02X", c)
		}
	}
	return name.String() + indexSuffix
}

// Owners returns the records of the named indexes, or of all, sorted by owner.
func (d *Dir) Owners(indexes ...string) ([]Record, error) {
	records, _, err := d.readIndexes(indexes)
	return records, err
}

// readIndexes also reports whether an interrupted run left something to clean up.
func (d *Dir) readIndexes(only []string) (records []Record, leftovers bool, err error) {
	entries, err := d.listIndexFolder()
	if entries == nil || err != nil {
		return nil, false, err
	}
	_, staging := split(stagingFolder)
	_, isStaging := entries[staging]
	leftovers = len(entries) == 0 || isStaging

	var wanted []string
	for _, index := range only {
		wanted = append(wanted, indexFileName(index))
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(name string) bool {
		return name[0] == '.' || !strings.HasSuffix(name, indexSuffix) || len(only) > 0 && !slices.Contains(wanted, name)
	})
	found := make([][]Record, len(names))
	faults := make([]problem.List, len(names))
	_ = inParallel(len(names), func(i int) error { // every damaged index is reported
		records, err := d.readIndex(names[i], entries[names[i]])
		found[i], faults[i] = records, problem.From(err)
		return nil
	})
	if err := slices.Concat(faults...).Err(); err != nil {
		return nil, false, err
	}
	return normalize(slices.Concat(found...)), leftovers, nil
}

// listIndexFolder returns nil if there is none.
func (d *Dir) listIndexFolder() (listing, error) {
	if d.root == nil {
		return nil, nil
	}
	info, err := d.root.Lstat(indexFolder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, d.failure(indexFolder, "read the index", err)
	case !info.IsDir():
		return nil, problem.In(d.abs(indexFolder), "%s is where the index folder must go", describe(info.Mode())).
			WithHint(moveHint)
	}
	folder, err := d.openFolder(indexFolder)
	if err != nil {
		return nil, d.failure(indexFolder, "read the index", err)
	}
	entries, err := list(folder)
	if err := errors.Join(err, folder.Close()); err != nil {
		return nil, d.failure(indexFolder, "read the index", err)
	}
	return entries, nil
}

func (d *Dir) readIndex(name string, kind fs.FileMode) ([]Record, error) {
	path := join(indexFolder, name)
	if !kind.IsRegular() {
		return nil, problem.In(d.abs(path), "the index is damaged: it is %s", describe(kind)).WithHint(rebuildHint)
	}
	index, err := url.PathUnescape(strings.TrimSuffix(name, indexSuffix))
	if err != nil || indexFileName(index) != name {
		return nil, problem.In(d.abs(path), "fleetgen gives no index this name").
			WithHint("If it is a copy, delete it; if it was renamed, restore its name.")
	}
	data, err := d.readFile(path)
	if err != nil {
		return nil, d.failure(path, "read the index", err)
	}
	return decodeIndex(index, d.abs(path), data)
}

// normalize sorts records and their files, and merges those of one owner in one index.
// Of two such records, the later gives the folder and the cluster.
func normalize(records []Record) []Record {
	slices.SortStableFunc(records, func(a, b Record) int {
		return cmp.Or(strings.Compare(a.Owner, b.Owner), strings.Compare(a.Index, b.Index))
	})
	merged := slices.Grow([]Record(nil), len(records))
	for _, record := range records {
		if last := len(merged) - 1; last >= 0 && merged[last].Owner == record.Owner && merged[last].Index == record.Index {
			record.Files = slices.Concat(merged[last].Files, record.Files)
			merged[last] = record
		} else if len(record.Files) > 0 {
			merged = append(merged, record)
		}
	}
	for i := range merged {
		slices.SortStableFunc(merged[i].Files, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
		merged[i].Files = slices.Compact(merged[i].Files)
	}
	return merged
}
