package validate

import (
	"fmt"
	"slices"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/violation"
)

// place is a field of the object under judgement. Rules report through it.
// It points to its parent, so that a path is built only for a field that is wrong.
type place struct {
	parent  *place
	step    fieldpath.Step
	verdict *verdict
}

// verdict is what all places of one object share.
type verdict struct {
	version Version
	found   []violation.Violation
}

func newRoot(version Version) *place {
	return &place{verdict: &verdict{version: version.orDefault()}}
}

// child follows the names of fields, or the keys of maps.
func (p *place) child(keys ...string) *place {
	for _, key := range keys {
		p = &place{parent: p, step: fieldpath.Step{Kind: fieldpath.Key, Key: key}, verdict: p.verdict}
	}
	return p
}

func (p *place) index(index int) *place {
	return &place{parent: p, step: fieldpath.Step{Kind: fieldpath.Index, Index: index}, verdict: p.verdict}
}

func (p *place) path() (path fieldpath.Path) {
	for ; p != nil && p.parent != nil; p = p.parent {
		path = append(path, p.step)
	}
	slices.Reverse(path)
	return path
}

// since reports whether the cluster runs Kubernetes 1.minor or later.
func (p *place) since(minor Version) bool { return p.verdict.version >= minor }

// refuse reports the field. The message continues a sentence that begins with the field's name.
func (p *place) refuse(format string, args ...any) {
	p.conflict(nil, format, args...)
}

// conflict reports a field that is wrong only because of another.
func (p *place) conflict(other *place, format string, args ...any) {
	p.verdict.found = append(p.verdict.found, violation.Violation{
		Field: p.path(), Other: other.path(), Message: fmt.Sprintf(format, args...),
	})
}

// remedy adds whole sentences to the violation that was reported last.
func (p *place) remedy(format string, args ...any) {
	p.verdict.found[len(p.verdict.found)-1].Remedy = fmt.Sprintf(format, args...)
}

// require reports the field unless it is present, and returns present.
func (p *place) require(present bool) bool {
	if !present {
		p.refuse("is required")
	}
	return present
}
