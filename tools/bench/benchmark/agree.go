package benchmark

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

const stdoutFile = "stdout"

// files maps paths in out/ to their content.
type files map[string]string

// render is what fleetgen makes of the whole fleet.
type render struct {
	files   files
	objects []string // from objectsIn; not in an extrapolated render
}

// check tells whether the run that just ended gave the right output.
type check func(ctx context.Context, w workspace, want render) error

func allOf(checks ...check) check {
	return func(ctx context.Context, w workspace, want render) (err error) {
		for _, check := range checks {
			err = errors.Join(err, check(ctx, w, want))
		}
		return err
	}
}

func (w workspace) reference(ctx context.Context, leafCount int) (render, error) {
	if err := w.run(ctx, "", evalFleet(), nil); err != nil {
		return render{}, err
	}
	written, err := w.readOut()
	if err != nil {
		return render{}, err
	}
	objects, err := objectsIn(slices.Collect(maps.Values(written))...)
	if want := leafCount * objectsPerLeaf; err == nil && len(objects) != want {
		err = fmt.Errorf("fleetgen rendered %d objects, not %d", len(objects), want)
	}
	return render{files: written, objects: objects}, err
}

func sameFiles(ctx context.Context, w workspace, want render) error {
	return sameFilesUnder("")(ctx, w, want)
}

// sameFilesUnder expects out/ to hold one folder of the render, byte for byte, and nothing else.
func sameFilesUnder(folder string) check {
	return func(_ context.Context, w workspace, want render) error {
		got, err := w.readOut()
		if err != nil {
			return err
		}
		for path, content := range want.files {
			if folder != "" && !strings.HasPrefix(path, folder+"/") {
				continue
			}
			if got[path] != content {
				return fmt.Errorf("out/%s is missing or differs from fleetgen's", path)
			}
			delete(got, path)
		}
		if len(got) > 0 {
			return fmt.Errorf("out/%s should not be there", slices.Min(slices.Collect(maps.Keys(got))))
		}
		return nil
	}
}

func sameObjectsOnStdout(_ context.Context, w workspace, want render) error {
	stream, err := os.ReadFile(w.path(stdoutFile))
	if err != nil {
		return err
	}
	return sameObjects(want, string(stream))
}

// prints expects a text in the result.
func prints(text string) check {
	return func(_ context.Context, w workspace, _ render) error {
		result, err := os.ReadFile(w.path(stdoutFile))
		if err == nil && !strings.Contains(string(result), text) {
			err = fmt.Errorf("printed no %q:\n%.2000s", text, result)
		}
		return err
	}
}

func sameObjectsInFiles(_ context.Context, w workspace, want render) error {
	got, err := w.readOut()
	if err != nil {
		return err
	}
	return sameObjects(want, slices.Collect(maps.Values(got))...)
}

func sameObjects(want render, streams ...string) error {
	got, err := objectsIn(streams...)
	if err != nil {
		return err
	}
	if len(got) != len(want.objects) {
		return fmt.Errorf("gave %d objects, and fleetgen %d", len(got), len(want.objects))
	}
	for i := range got {
		if got[i] != want.objects[i] {
			return fmt.Errorf("gave\n%s\nwhere fleetgen gave\n%s", got[i], want.objects[i])
		}
	}
	return nil
}

// readOut reads the manifests, leaving out fleetgen's index.
func (w workspace) readOut() (files, error) {
	out, found := os.DirFS(w.path("out")), files{}
	err := fs.WalkDir(out, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path, ".fleetgen/") {
			return err
		}
		content, err := fs.ReadFile(out, path)
		found[path] = string(content)
		return err
	})
	return found, err
}

// objectsIn returns the objects of YAML streams as sorted JSON with sorted keys, so that only data counts.
// A document may be a list of objects, as CUE's are.
func objectsIn(streams ...string) ([]string, error) {
	var objects []string
	for _, stream := range streams {
		for decoder := yaml.NewDecoder(strings.NewReader(stream)); ; {
			var document any
			if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, err
			}
			list, isList := document.([]any)
			if !isList && document != nil {
				list = []any{document}
			}
			for _, object := range list {
				text, err := json.Marshal(object)
				if err != nil {
					return nil, err
				}
				objects = append(objects, string(text))
			}
		}
	}
	slices.Sort(objects)
	return objects, nil
}
