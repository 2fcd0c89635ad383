package repos

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/git"
)

// repository is a git repository on disk.
type repository struct {
	*git.Repo
	url   string
	local bool // the user's copy, which may lag behind
	refs  []string
	blobs *git.Blobs
	// replacement is set for a cached copy, which may turn out to be damaged.
	replacement func() (*repository, error)
}

func (s *Set) openRepository(ctx context.Context, url string) (repo *repository, err error) {
	dir, mapped := s.Local(url)
	if !mapped {
		dir, err = s.fetch(ctx, url)
		if err != nil {
			return nil, err
		}
	}
	repo, err = s.readRepository(ctx, url, dir)
	if mapped || s.options.NoCache {
		return repo, err
	}
	if err != nil {
		return s.replaceDamaged(ctx, url)
	}
	repo.replacement = sync.OnceValues(func() (*repository, error) { return s.replaceDamaged(ctx, url) })
	return repo, nil
}

// readSound reads from a repository, and from its replacement if that fails.
func readSound[T any](ctx context.Context, r *repository, read func(*repository) (T, error)) (T, error) {
	result, err := read(r)
	if err == nil || r.replacement == nil || ctx.Err() != nil {
		return result, err
	}
	r, err = r.replacement()
	if err != nil {
		return result, err
	}
	return read(r)
}

func (s *Set) readRepository(ctx context.Context, url, dir string) (repo *repository, err error) {
	_, mapped := s.Local(url)
	repo = &repository{Repo: git.At(dir), url: repourl.Redact(url), local: mapped}
	repo.refs, err = repo.Refs(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot read the copy of %s in %s: %w", repo.url, problem.Path(dir), err)
	}
	repo.blobs, err = repo.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	s.onClose(repo.blobs.Close)
	return repo, nil
}

var (
	hashPattern = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)
	refPrefixes = []string{"refs/heads/", "refs/tags/", "refs/remotes/origin/"}
	kindsByMode = map[git.Mode]kind{git.Directory: directory, git.Symlink: link, git.Submodule: submodule}
)

// resolve takes only what Argo CD takes: HEAD~1 and origin/main mean nothing there.
func (r *repository) resolve(ctx context.Context, revision string) (string, error) {
	name := r.refFor(revision)
	if name == "" {
		return "", r.unknown(revision)
	}
	commit, err := readSound(ctx, r, func(r *repository) (string, error) { return r.FindCommit(ctx, name) })
	if err == nil && commit == "" {
		return "", r.unknown(revision)
	}
	return commit, err
}

func (r *repository) refFor(revision string) string {
	if revision == "HEAD" && !r.local {
		return git.MirroredHead
	}
	for _, prefix := range slices.Concat(refPrefixes, []string{""}) {
		for _, ref := range []string{prefix + revision, prefix + strings.TrimPrefix(revision, "refs/heads/")} {
			if slices.Contains(r.refs, ref) {
				return ref
			}
		}
	}
	if revision == "HEAD" || hashPattern.MatchString(revision) {
		return revision
	}
	return r.newestTag(revision)
}

// newestTag resolves a range such as 1.2.*. A plain version is a name, never a range.
func (r *repository) newestTag(versions string) (newest string) {
	constraint, err := semver.NewConstraint(versions)
	if err != nil {
		return ""
	}
	if _, err := semver.NewVersion(versions); err == nil {
		return ""
	}
	var best *semver.Version
	for _, ref := range r.refs {
		version, err := semver.NewVersion(strings.TrimPrefix(ref, "refs/tags/"))
		if err == nil && constraint.Check(version) && (best == nil || version.GreaterThan(best)) {
			best, newest = version, ref
		}
	}
	return newest
}

func (r *repository) unknown(revision string) error {
	var names []string
	for _, ref := range r.refs {
		for _, prefix := range refPrefixes {
			if name, has := strings.CutPrefix(ref, prefix); has {
				names = append(names, name)
			}
		}
	}
	hint := "Name a branch, a tag or a commit."
	if meant, isTypo := problem.Typo(revision, names); isTypo && meant != revision {
		hint = "Did you mean " + meant + "?"
	}
	if r.local {
		hint += fmt.Sprintf("\nThe copy in %s was read; if it is behind or shallow, run `git fetch --tags` there.",
			problem.Path(r.Dir))
	}
	return Missing{problem.In("", "%s has no revision %q", r.url, revision).WithHint("%s", hint)}
}

func (r *repository) tree(ctx context.Context, revision string) (*Tree, error) {
	commit, err := r.resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	entries, err := readSound(ctx, r, func(r *repository) ([]git.Entry, error) { return r.Entries(ctx, commit) })
	if err != nil {
		return nil, err
	}
	tree := newTree()
	tree.Commit = commit
	hashes := make(map[string]string, len(entries))
	for _, entry := range entries {
		tree.add(entry.Path, kindsByMode[entry.Mode])
		hashes[entry.Path] = entry.Hash
	}
	if r.local {
		tree.checkout = r.Repo
	}
	tree.read = func(name string) ([]byte, error) {
		return readSound(ctx, r, func(r *repository) ([]byte, error) { return r.blobs.Read(hashes[name]) })
	}
	return tree, nil
}
