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
	"strings"
	"syscall"

	"fleetgen/internal/git"
)

const (
	sourceTrailer = "Fleetgen-Source"
	indexFolder   = ".fleetgen"
)

// commit records the rendered files on top of the snapshot's commit. It returns "" if that has them all.
func (p *Publisher) commit(ctx context.Context, snapshot *git.Snapshot, source string, manifests []string) (string, error) {
	parent := snapshot.Commit
	paths, err := p.indexFiles(ctx, snapshot)
	if err != nil {
		return "", err
	}
	for _, manifest := range manifests {
		paths = append(paths, path.Join(p.Out, manifest))
	}
	entries, err := p.store(ctx, snapshot, paths)
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "fleetgen-publish-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	staging := p.Repo.With("GIT_INDEX_FILE=" + filepath.Join(scratch, "index"))
	if _, err := staging.Run(ctx, nil, "read-tree", "--no-sparse-checkout", parent); err != nil {
		return "", err
	}
	if _, err := staging.Run(ctx, strings.NewReader(entries), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	after, err := staging.Line(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	if before, err := p.Repo.Line(ctx, "rev-parse", parent+"^{tree}"); err != nil || before == after {
		return "", err
	}
	return withIdentity(ctx, p.Repo).Line(ctx, "commit-tree", after, "-p", parent,
		"-m", fmt.Sprintf("Render %s/ from %s", p.Out, Short(source)), "-m", "[skip ci]", "-m", sourceTrailer+": "+source)
}

// indexFiles lists the output's index files from before the render, and from after it.
func (p *Publisher) indexFiles(ctx context.Context, snapshot *git.Snapshot) ([]string, error) {
	folder := path.Join(p.Out, indexFolder)
	paths, err := p.Repo.Records(ctx, "ls-tree", "-r", "-z", "--name-only", snapshot.Commit, "--", folder)
	if err != nil {
		return nil, err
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

// store writes blobs and returns input for update-index. Unlike `git add`, it heeds no ignore rule, filter or line-end setting.
func (p *Publisher) store(ctx context.Context, snapshot *git.Snapshot, paths []string) (string, error) {
	var entries, files strings.Builder
	var present []string
	for _, name := range paths {
		file := filepath.Join(snapshot.Dir, name)
		switch info, err := os.Lstat(file); {
		case err == nil && info.Mode().IsRegular():
			present = append(present, name)
			files.WriteString(file + "\n")
		case err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
			fmt.Fprintf(&entries, "0 %s\t%s\x00", strings.Repeat("0", len(snapshot.Commit)), name)
		default:
			return "", err
		}
	}
	output, err := p.Repo.Run(ctx, strings.NewReader(files.String()), "hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return "", err
	}
	blobs := strings.Fields(string(output))
	if len(blobs) != len(present) {
		return "", fmt.Errorf("git stored %d of %d files", len(blobs), len(present))
	}
	for i, name := range present {
		fmt.Fprintf(&entries, "100644 %s\t%s\x00", blobs[i], name)
	}
	return entries.String(), nil
}

// withIdentity signs as fleetgen where git has not been told a name.
func withIdentity(ctx context.Context, repo *git.Repo) *git.Repo {
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		if _, err := repo.Line(ctx, "-c", "user.useConfigOnly=true", "var", role+"_IDENT"); err != nil {
			repo = repo.With(role+"_NAME=fleetgen", role+"_EMAIL=fleetgen@localhost")
		}
	}
	return repo
}
