package appset

import (
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/git/gaps"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
)

// refuseUnseen stops an expansion whose sets or clusters are partly hidden, while git still has them.
func (r Request) refuseUnseen(from sources) error {
	out := files.RealPath(r.Out.Dir)
	for _, path := range slices.Concat(from.sets, from.clusters) {
		if path == input.Stdin || path == "" {
			continue
		}
		path = files.RealPath(path)
		missing, err := from.gaps(path)
		if err != nil {
			return err
		}
		hidden := missing.Below(path, func(gap gaps.Gap, _ []string) bool {
			inOut := r.Out.Dir != "" && files.Within(out, gap.Path)
			return !inOut && (gap.Directory || manifest.IsManifestFile(gap.Path))
		})
		names := []string{path}
		if files.IsDir(path) {
			names, _ = manifest.FindFiles(path, r.Out.Dir) // reading them reports a failure
		}
		if err := gaps.Refuse(hidden, gaps.Pointers(names...)); err != nil {
			return err
		}
	}
	return nil
}

func (s sources) gaps(path string) (*gaps.Set, error) {
	if s.snapshot != nil && files.Within(s.snapshot.Dir, path) {
		return &s.snapshot.Gaps, nil
	}
	return gaps.Find(path)
}
