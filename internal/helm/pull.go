package helm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
)

const ociScheme = "oci://"

var (
	// What Helm says when the repository has answered, and lacks the chart or the version.
	notInRepository = regexp.MustCompile(`^chart ".*not found in .* repository|: not found$|` +
		`could not locate a version matching|improper constraint|no chart (version|name) found`)
	taggedDigest = regexp.MustCompile(`digest mismatch: (\w+:[0-9a-f]+) is not`)
	noDigest     = "sha256:" + strings.Repeat("0", 64)
	tagSyntax    = regexp.MustCompile(`^\w[\w.-]*$`)
	loopback     = regexp.MustCompile(`^oci://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)`)
)

// pull downloads a chart once in each run, and never from a cache: a version can be withdrawn or pushed again.
func (p *program) pull(ctx context.Context, address chartAddress) (files, error) {
	return p.pulls.Get(address, func() (pulled files, err error) {
		if _, err := p.identify(ctx); err != nil {
			return nil, err
		}
		if address.version == "" {
			return nil, newFinding(BadSource, "chart %s has no version", address.name).
				WithHint("Argo CD needs a targetRevision for it.")
		}
		err = p.inScratch(ctx, func(dir string) error {
			pulled, err = p.download(ctx, address, dir)
			return err
		})
		refused, helmFailed := errors.AsType[*helmError](err)
		switch url := repourl.Redact(address.url); {
		case helmFailed && notInRepository.MatchString(refused.text):
			return nil, newFinding(NoRevision, "%s has no %s", url, address).WithHint("Check the chart's name and version.")
		case helmFailed:
			return nil, problem.In("", "cannot download charts from %s", url).WithHint("%s", refused.text)
		}
		return pulled, err
	})
}

func (p *program) download(ctx context.Context, address chartAddress, dir string) (files, error) {
	if err := p.fetch(ctx, address, dir); err != nil {
		return nil, err
	}
	return archiveIn(dir, "the download of "+address.String())
}

// fetch also gets an artifact by digest, or by a tag that is no version.
func (p *program) fetch(ctx context.Context, address chartAddress, dir string) error {
	byDigest := func(digest, tag string) error {
		return p.runPull(ctx, chartAddress{url: address.url, name: address.name + "@" + digest, version: tag}, dir)
	}
	switch {
	case address.artifact && isDigest(address.version):
		return byDigest(address.version, "")
	case address.artifact && isPlainTag(address.version):
		// Helm looks such a tag up only to compare it with a digest, and then says which digest it has.
		err := byDigest(noDigest, address.version)
		if found := taggedDigest.FindStringSubmatch(fmt.Sprint(err)); found != nil {
			return byDigest(found[1], "")
		}
		return err
	}
	return p.runPull(ctx, address, dir)
}

func (p *program) runPull(ctx context.Context, address chartAddress, dir string) error {
	env := []string{"HELM_CONTENT_CACHE=" + filepath.Join(dir, "content")}
	_, err := p.run(ctx, dir, env, pullArgs(address, false)...)
	// As with container engines, only a registry on this machine may do without TLS.
	if err != nil && loopback.MatchString(address.url) && strings.Contains(err.Error(), "HTTP response to HTTPS client") {
		_, err = p.run(ctx, dir, env, pullArgs(address, true)...)
	}
	return err
}

// archiveIn unpacks the one file that Helm has left in dir.
func archiveIn(dir, subject string) (files, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		archive, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		pulled, err := unpack(archive)
		if err != nil {
			return nil, fmt.Errorf("%s is no chart: %w", subject, err)
		}
		return pulled, nil
	}
	return nil, fmt.Errorf("helm left no file for %s", subject)
}

func satisfies(version, versions string) bool {
	constraint, rangeErr := semver.NewConstraint(versions)
	parsed, err := semver.NewVersion(version)
	return rangeErr == nil && err == nil && constraint.Check(parsed)
}

func isDigest(revision string) bool { return strings.Contains(revision, ":") }

func isVersion(revision string) bool {
	_, err := semver.NewVersion(revision)
	return err == nil
}

// isPlainTag is true of a tag that is neither a version nor a range of them.
func isPlainTag(revision string) bool {
	_, err := semver.NewConstraint(revision)
	return err != nil && tagSyntax.MatchString(revision)
}
