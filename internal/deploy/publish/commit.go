package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"fleetgen/internal/git"
)

const (
	sourceTrailer = "Fleetgen-Source"
	indexFolder   = ".fleetgen"
)

// commit records the rendered files on top of the snapshot's commit. It returns "" if that has them all.
func (p *publisher) commit(
	ctx context.Context, snapshot *git.Snapshot, source string, manifests []string,
) (string, error) {
	paths, err := p.indexFiles(ctx, snapshot)
	if err != nil {
		return "", err
	}
	for _, manifest := range manifests {
		paths = append(paths, path.Join(p.out, manifest))
	}
	subject := fmt.Sprintf("Render %s/ from %s", p.out, git.Short(source))
	return p.repo.CommitFiles(ctx, snapshot, paths, subject+"\n\n"+sourceTrailer+": "+source)
}

// indexFiles lists the output's index files from before the render, and from after it.
func (p *publisher) indexFiles(ctx context.Context, snapshot *git.Snapshot) ([]string, error) {
	folder := path.Join(p.out, indexFolder)
	committed, err := p.repo.Entries(ctx, snapshot.Commit, folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range committed {
		if entry.Mode != git.Directory {
			paths = append(paths, entry.Path)
		}
	}
	entries, err := os.ReadDir(filepath.Join(snapshot.Dir, folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			paths = append(paths, path.Join(folder, entry.Name()))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
