package helm

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// readBeside reads the files that a path or glob names, of which there must be at least one.
// They lie beside the chart, or in the source that a leading $ref/ names.
func (r *Renderer) readBeside(
	ctx context.Context, app spec, from source, loaded *chart, name string,
) ([][]byte, error) {
	if strings.Contains(name, "://") {
		return nil, fmt.Errorf("%s takes values from a URL, which fleetgen does not read; keep the file in git",
			from.address())
	}
	if strings.HasPrefix(name, "$") {
		ref, rest, _ := strings.Cut(name[1:], "/")
		at := slices.IndexFunc(app.Sources, func(s source) bool { return s.Ref == ref })
		if at < 0 {
			return nil, newFinding(BadSource, "%s reads %s, but no source has the ref %q", from.address(), name, ref)
		}
		from = app.Sources[at]
		name = "/" + rest
	}
	address := from.address()
	if !path.IsAbs(name) {
		name = path.Join(address.path, name)
	}
	name = path.Clean(strings.TrimLeft(name, "/"))
	if !address.inGit() {
		return readMatches(name, loaded.names, loaded.read)
	}
	tree, err := r.repos.Open(ctx, address.url, address.version)
	if err != nil {
		return nil, err
	}
	return readMatches(name, tree.Files, tree.ReadFile)
}

func readMatches(pattern string, list func() []string, read func(string) ([]byte, error)) ([][]byte, error) {
	var contents [][]byte
	names := []string{pattern}
	if strings.ContainsAny(pattern, "*?[") {
		names = slices.DeleteFunc(list(), func(name string) bool { return !doublestar.MatchUnvalidated(pattern, name) })
		if len(names) == 0 {
			return nil, fmt.Errorf("%s: %w", pattern, fs.ErrNotExist)
		}
	}
	for _, name := range names {
		data, err := read(name)
		if err != nil {
			return nil, err
		}
		contents = append(contents, data)
	}
	return contents, nil
}
