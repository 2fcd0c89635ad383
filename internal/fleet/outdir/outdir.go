// Package outdir compares a render with the output directory and writes it there,
// touching only the files that it owns.
package outdir

// File is one rendered file.
type File struct {
	Path string // slash-separated, relative to the output directory
	Data []byte
}

// Unit is everything that one owner renders. An owner that renders nothing still has one.
type Unit struct {
	Owner   string // "chat/dev/us-east-1"
	Index   string // which index file lists it: the cluster directory's name
	Folder  string // where a controller applies its files; "." is the output directory itself
	Cluster string // the declared cluster name, or ""
	Files   []File
}

// Record is what the index holds about one owner. Owners without files have none.
type Record struct {
	Owner   string
	Index   string
	Folder  string
	Cluster string
	Files   []Entry // sorted by path
}

// Entry is one owned file.
type Entry struct {
	Path string
	Hash string // SHA-256, in hex

	// Pending is set after an interrupted run: the file may be absent, or hold an earlier content.
	Pending bool

	earlier string // the hash of that earlier content; "" if the file was not ours before
}

// Scope says which owners a run speaks for. Owners that have a Unit are always covered and exist.
type Scope struct {
	// Covers reports whether an owner is selected; if it then has no Unit, its files are pruned.
	// Nil selects every owner, and has the whole directory searched for foreign manifests.
	Covers func(owner string) bool
	// Exists reports whether an owner is still in the sources, selected or not.
	// Nil means that the selected owners without a Unit are gone, and the others exist.
	Exists func(owner string) bool
	// Share is for runs that divide the whole directory between them. It reports whether a path that
	// no owner holds is this run's to report.
	Share func(path string) bool
}

// Action is what applying a plan does to one file.
type Action int

// The actions.
const (
	Unchanged Action = iota
	Create
	Update
	Remove
)

func (a Action) String() string {
	return [...]string{"unchanged", "create", "update", "remove"}[a]
}

// Change compares one file on disk with the render.
type Change struct {
	Path    string
	Owner   string
	Former  string // the selected owner that the index names, if there is one; as a rule Owner
	Action  Action
	Old     []byte // on disk; nil for Create
	New     []byte // rendered; nil for Remove
	Edited  bool   // on disk with a content that the index does not record
	CRLF    bool   // Edited, but only in its line ends, as by a checkout
	Adopted bool   // on disk and rendered, but in no index
}

// Foreign is a manifest that is neither indexed nor rendered. It is never touched.
type Foreign struct {
	Path    string
	Applied bool // it lies where a controller would apply it: in an owner's folder or in _argocd/
}

// Plan is the difference between a render and the output directory.
type Plan struct {
	Changes    []Change  // every file in scope, unchanged ones too, sorted by path
	Foreign    []Foreign // sorted by path
	IndexStale bool      // Apply would rewrite the index, or clean up after an interrupted run
	Emptied    []string  // owners that had files, still exist and now have none
	Replaced   bool      // the index has owners, and none of them exists any more

	dir     *Dir
	writes  []write
	early   removal // what stands in the way of a write
	late    removal
	indexes []indexUpdate
}

// Count returns how many files the action applies to.
func (p *Plan) Count(action Action) int {
	count := 0
	for i := range p.Changes {
		if p.Changes[i].Action == action {
			count++
		}
	}
	return count
}

// Clean reports whether applying the plan would change nothing.
func (p *Plan) Clean() bool {
	return !p.IndexStale && p.Count(Unchanged) == len(p.Changes)
}

func (s Scope) covers(owner string) bool {
	return s.Covers == nil || s.Covers(owner)
}

func (s Scope) shares(path string) bool {
	return s.Share == nil || s.Share(path)
}

// exists answers for an owner that has no Unit.
func (s Scope) exists(owner string) bool {
	if s.Exists == nil {
		return !s.covers(owner)
	}
	return s.Exists(owner)
}
