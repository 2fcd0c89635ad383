package output

import (
	"path/filepath"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
)

// refuseFleetAround keeps sets from adopting, and later pruning, files that an index further up owns.
func refuseFleetAround(dir string) error {
	for outer := filepath.Dir(dir); outer != filepath.Dir(outer); outer = filepath.Dir(outer) {
		for _, record := range recordsIn(outer) {
			for _, entry := range record.Files {
				if strings.HasPrefix(filepath.Join(outer, entry.Path), dir+string(filepath.Separator)) {
					return problem.In(dir, "this is part of a fleet's output directory: it holds files of the leaf %s",
						record.Owner).
						WithHint("Give -m a directory outside %s.", problem.Path(outer))
				}
			}
		}
	}
	return nil
}

// recordsIn is empty for a directory that cannot be read, as those far up often cannot.
func recordsIn(dir string) []outdir.Record {
	out, err := outdir.Open(dir)
	if err != nil {
		return nil
	}
	defer out.Close()
	records, _ := out.Owners()
	return records
}
