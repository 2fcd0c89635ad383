package repos

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git"
)

// repository is a git repository on disk.
type repository struct {
	*git.Repo
	url   string
	local bool // the user's copy, which may lag behind
	refs  []string
	blobs *git.Blobs
}

func (s *Set) openRepository(ctx context.Context, url string) (repo *repository, err error) {
	dir, mapped := s.Local(url)
	if !mapped {
		if dir, err = s.fetch(ctx, url); err != nil {
			return nil, err
		}
	}
	repo = &repository{Repo: &git.Repo{Dir: dir}, url: Redact(url), local: mapped}
	refs, err := repo.Line(ctx, "for-each-ref", "--format=%(refname)")
	if err != nil {
		return nil, fmt.Errorf("cannot read the copy of %s in %s: %w", repo.url, problem.Path(dir), err)
	}
	repo.refs = strings.Fields(refs)
	if repo.blobs, err = repo.Blobs(ctx); err != nil {
		return nil, err
	}
	s.onClose(repo.blobs.Close)
	return repo, nil
}

var hashPattern = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)

func refPrefixes() []string { return []string{"refs/heads/", "refs/tags/", "refs/remotes/origin/"} }

// resolve takes only what Argo CD takes: HEAD~1 and origin/main mean nothing there.
func (r *repository) resolve(ctx context.Context, revision string) (string, error) {
	name := r.refFor(revision)
	if name == "" {
		return "", r.unknown(revision)
	}
	commit, err := r.Line(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}")
	if failure, ran := errors.AsType[*git.Error](err); ran && failure.Code == 1 {
		return "", r.unknown(revision)
	}
	return commit, err
}

func (r *repository) refFor(revision string) string {
	if revision == "HEAD" && !r.local {
		return fetchedHead
	}
	for _, prefix := range append(refPrefixes(), "") {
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
	if _, notVersion := semver.NewVersion(versions); err != nil || notVersion == nil {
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
		for _, prefix := range refPrefixes() {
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
		hint += fmt.Sprintf("\nThe copy in %s was read; if it is behind or shallow, run `git fetch --tags` there.", problem.Path(r.Dir))
	}
	return Missing{problem.In("", "%s has no revision %q", r.url, revision).WithHint("%s", hint)}
}

func (r *repository) tree(ctx context.Context, revision string) (*Tree, error) {
	commit, err := r.resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	records, err := r.Records(ctx, "ls-tree", "-r", "-t", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	tree, hashes := newTree(), make(map[string]string, len(records))
	kinds := map[string]kind{"040000": directory, "120000": link, "160000": submodule}
	for _, record := range records {
		facts, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts) // MODE TYPE HASH
		tree.add(name, kinds[fields[0]])
		hashes[name] = fields[2]
	}
	if tree.Commit = commit; r.local {
		tree.checkout = r.Repo
	}
	tree.read = func(name string) ([]byte, error) { return r.blobs.Read(hashes[name]) }
	return tree, nil
}
