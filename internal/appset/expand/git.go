package expand

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
)

func (r *run) git(ctx context.Context, at string, spec object) (rows []row, err error) {
	if r.Repos == nil {
		return nil, errors.New("no repository is available; pass --repo URL=DIR")
	}
	tree, err := r.Repos.Open(ctx, as[string](spec["repoURL"]), as[string](spec["revision"]))
	if err != nil {
		return nil, err
	}
	index, _ := r.indexes.Get(tree, func() (*treeIndex, error) { return newTreeIndex(ctx, tree), nil })
	prefix := as[string](spec["pathParamPrefix"])
	if patterns := as[[]manifest.Value](spec["directories"]); len(patterns) > 0 {
		for _, dir := range r.matchDirectories(at, index, patterns) {
			rows = append(rows, row{r.withPath(nil, prefix, dir, ""), "directory " + dir})
		}
	} else if rows, err = r.fileRows(at, index, as[[]manifest.Value](spec["files"]), prefix); err != nil {
		return nil, err
	}
	r.warnOfUncommitted(at, index, spec)
	for _, one := range rows {
		if err := r.addValues(spec, one); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (r *run) fileRows(at string, index *treeIndex, patterns []manifest.Value, prefix string) ([]row, error) {
	files, err := r.matchFiles(index, patterns)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, file := range files {
		contents, err := index.contents.Get(file, func() ([]params, error) { return r.readParams(index.tree, file) })
		if r.NewGlobbing && errors.Is(err, repos.ErrOutside) {
			r.warn("%s: %v, so it is left out", at, err)
			continue
		}
		if err == nil {
			err = r.checkCount(len(rows) + len(contents))
		}
		if err != nil {
			return nil, fmt.Errorf("file %s: %w", file, err)
		}
		for i, content := range contents {
			origin := "file " + file
			if len(contents) > 1 {
				origin += fmt.Sprintf("[%d]", i)
			}
			rows = append(rows, row{r.withPath(content, prefix, path.Dir(file), path.Base(file)), origin})
		}
	}
	return rows, nil
}

func (r *run) readParams(tree *repos.Tree, file string) ([]params, error) {
	data, err := tree.ReadFile(file)
	if err != nil {
		return nil, err
	}
	document, err := r.firstDocument("file "+file, data)
	switch kind := shape.KindOf(document); {
	case err != nil:
		return nil, fmt.Errorf("unable to parse it: %w", err)
	case kind == shape.List:
		return mapsIn(document)
	case kind == shape.Map || document == nil:
		return []params{cloneParams(as[object](document))}, nil
	default:
		return nil, fmt.Errorf("unable to parse it: it must hold a map or a list of maps, not %s", kind)
	}
}

// withPath returns a file's parameters, if there is a file, under those of its path.
func (r *run) withPath(content params, prefix, dir, filename string) params {
	parts := params{"basename": path.Base(dir), "basenameNormalized": tmpl.Normalize(path.Base(dir))}
	if filename != "" {
		parts["filename"] = filename
		parts["filenameNormalized"] = tmpl.Normalize(filename)
	}
	segments := strings.Split(dir, "/")
	if r.goTemplate {
		values := params{}
		maps.Copy(values, content)
		parts["path"] = dir
		parts["segments"] = segments
		if prefix == "" {
			values["path"] = parts
		} else {
			values[prefix] = params{"path": parts}
		}
		return values
	}
	values := flatParams(content)
	name := "path"
	if prefix != "" {
		name = prefix + ".path"
	}
	values[name] = dir
	for key, part := range parts {
		values[name+"."+key] = part
	}
	for i, segment := range segments {
		values[fmt.Sprintf("%s[%d]", name, i)] = segment
	}
	return values
}
