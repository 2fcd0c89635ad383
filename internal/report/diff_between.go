package report

import (
	"fmt"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/review/digest"
)

// sectionNames head the objects that are removed, changed and added.
type sectionNames struct{ deletions, changes, additions string }

func (r *presentation) sections(deletions string) sectionNames {
	if r.Between {
		return sectionNames{"Only in the first", "Differences", "Only in the second"}
	}
	return sectionNames{deletions, "Changes", "Additions"}
}

func (r *presentation) betweenHeadline(quote quoter) string {
	leaves := quote(r.Against) + " → " + quote(r.Result.Owners[0])
	if r.Empty() {
		return leaves + ": no differences but their names"
	}
	objects := r.counts.Objects
	return fmt.Sprintf("%s: %s, %d only in the first, %d only in the second",
		leaves, amount(objects.Changed, "object differs", "objects differ"), objects.Removed, objects.Added)
}

func (r *presentation) betweenTitle(g digest.Group) string {
	switch g.Action {
	case diff.Removed:
		return g.Subject + " only in " + r.Against
	case diff.Added:
		return g.Subject + " only in " + r.Result.Owners[0]
	default:
		return g.Subject
	}
}
