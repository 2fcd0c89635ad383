package git

import (
	"context"
	"errors"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
)

// fetchBlobs gets the content that a partial clone lacks in one request, where git would make one for each file.
func (s *source) fetchBlobs(ctx context.Context, wanted []*pendingFile) error {
	if len(wanted) == 0 {
		return nil
	}
	remote, err := s.repo.promisor(ctx)
	if err != nil || remote == "" {
		return err
	}
	objects, err := s.repo.line(ctx, "rev-list", "--objects", "--no-object-names", "--missing=print", s.commit+"^{tree}")
	if err != nil {
		return err
	}
	missing := map[string]bool{}
	for line := range strings.SplitSeq(objects, "\n") {
		if hash, isMissing := strings.CutPrefix(line, "?"); isMissing {
			missing[hash] = true
		}
	}
	var hashes strings.Builder
	for _, file := range wanted {
		if missing[file.Hash] {
			hashes.WriteString(file.Hash + "\n")
			delete(missing, file.Hash)
		}
	}
	if hashes.Len() == 0 {
		return nil
	}
	_, err = s.repo.run(ctx, strings.NewReader(hashes.String()), "-c", "fetch.negotiationAlgorithm=noop",
		"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc",
		"--filter=blob:none", "--stdin", "--", remote)
	if failure, ran := errors.AsType[*Error](err); ran {
		return problem.In("", "this partial clone lacks files of %s, and cannot fetch them from %s",
			Short(s.commit), repourl.Redact(remote)).WithHint("%s", repourl.Redact(failure.Stderr))
	}
	return err
}

// promisor names the remote that has what a partial clone lacks. It is empty for any other clone.
func (r *Repo) promisor(ctx context.Context) (string, error) {
	settings, err := r.records(ctx, "config", "-z", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	if answeredNo(err) {
		return "", nil
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "\n")
		if name == "extensions.partialclone" {
			return value, nil
		}
		if value == "true" {
			return strings.TrimSuffix(strings.TrimPrefix(name, "remote."), ".promisor"), nil
		}
	}
	return "", err
}
