// Package diff compares Kubernetes objects as data. It yields data, which package report formats.
package diff

import (
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// File is one path of an owner, with its content on each side: nil where it is absent.
type File struct {
	Owner    string // a leaf's name, as a rule
	Path     string // relative to the output directory
	Old, New []byte
}

// Action is what happens to an object or a field.
type Action string

// The actions.
const (
	Added     Action = "added"
	Removed   Action = "removed"
	Changed   Action = "changed"
	Reordered Action = "reordered" // fields only: Old and New list the entries' keys
)

// Result is the difference between two sets of files. It holds no Secret's value.
// Equal values in it may be one and the same, so copy a value before changing it.
type Result struct {
	Owners        []string // all that were compared, changed or not, sorted
	AddedOwners   []string // those with files on the new side only
	RemovedOwners []string // those with files on the old side only
	Objects       []Object // sorted by owner, then identity
	Reformatted   []string // the paths of files that differ only in key order, formatting or name
	Fates         []Fate   // sorted by owner, then identity, then cluster
}

// Fate is what becomes of one object in a cluster. Its files need not differ.
type Fate struct {
	Owner   string      // that holds it afterwards, or else held it
	Cluster string      // as its Application names it
	ID      manifest.ID // with the namespace that it has there
	argocd.Outcome
	// Dangers are also among those of the result's Objects: this object's, or else its Application's.
	Dangers []Danger
	// Unlisted means that none of the result's Objects tells of it, and that it is no routine of a sync.
	Unlisted bool
}

// Object is one object that differs.
type Object struct {
	Owner  string
	File   string
	ID     manifest.ID // zero for a file that holds no object; its text is then the value
	Action Action
	// Value is the whole of an added or removed object.
	Value manifest.Value
	// Masked means that Value holds stand-ins for secret values.
	Masked bool
	// Fields are the differences within a changed one.
	Fields []Field
	// Resealed names the keys of a SealedSecret or a SOPS file whose ciphertext differs. Their values may not.
	Resealed []string
	// Dangers are about the object as a whole, such as "deletes the volume's data".
	Dangers []Danger
	// Note is anything else that a reviewer must know, such as that the old file could not be parsed.
	Note string
}

// Field is one difference within an object.
type Field struct {
	Path     fieldpath.Path
	Action   Action
	Old, New manifest.Value // Old means nothing if Action is Added, nor New if it is Removed
	// Masked means that Old and New stand in for secret values.
	Masked  bool
	Dangers []Danger
	Note    string
	// Managers are the field managers of the old value, if that is a cluster's.
	Managers []string
}

// Danger is a reason to look twice.
type Danger struct {
	Rule    string // stable: "removed-namespace", "immutable-field", "downgrade", ...
	Message string // one short phrase, the same for the same change on any owner
}

// Empty reports whether the two sides are equal as data.
func (r *Result) Empty() bool { return len(r.Objects) == 0 }
