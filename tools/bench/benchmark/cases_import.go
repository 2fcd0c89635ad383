package benchmark

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"
)

const importedDir = "imported"

func importTopic(size Size) topic {
	return topic{
		cases: []benchCase{{
			name: "import", scales: true,
			title:   fmt.Sprintf("`fleetgen import yaml` of the %d rendered objects", len(size.leaves())*objectsPerLeaf),
			once:    true,
			prepare: []command{evalCached()},
			timed:   []command{{"fleetgen", "import", "yaml", "out", "--fleet", importedDir + "/fleet"}},
			check:   allOf(importRendersBack, importIsShort(size == FullSize() || size == FullSize().scaled())),
		}},
		targets: []target{timeUnder("import", time.Minute)},
	}
}

// importRendersBack does not take the import's own word for it.
func importRendersBack(ctx context.Context, w workspace, want render) error {
	if err := w.run(ctx, importedDir, evalFleet(), nil); err != nil {
		return err
	}
	objects, err := objectsIn(slices.Collect(maps.Values(want.files))...)
	if err != nil {
		return err
	}
	return sameObjectsInFiles(ctx, w.in(importedDir), render{objects: objects})
}

// importIsShort expects a tenth of the lines at full size. A small fleet has too little to share.
func importIsShort(full bool) check {
	return func(_ context.Context, w workspace, want render) error {
		before, after := 0, 0
		for _, content := range want.files {
			before += strings.Count(content, "\n")
		}
		modules := os.DirFS(w.in(importedDir).path("fleet"))
		err := fs.WalkDir(modules, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(modules, path)
			after += strings.Count(string(content), "\n")
			return err
		})
		if err == nil && full && after*10 > before {
			err = fmt.Errorf("%d lines became %d, which is more than a tenth", before, after)
		}
		return err
	}
}
