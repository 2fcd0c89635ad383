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
	loopback = regexp.MustCompile(`^oci://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)`)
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
	env := []string{"HELM_CONTENT_CACHE=" + filepath.Join(dir, "content")}
	_, err := p.run(ctx, dir, env, pullArgs(address, false)...)
	// As with container engines, only a registry on this machine may do without TLS.
	if err != nil && loopback.MatchString(address.url) && strings.Contains(err.Error(), "HTTP response to HTTPS client") {
		_, err = p.run(ctx, dir, env, pullArgs(address, true)...)
	}
	if err != nil {
		return nil, err
	}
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
			return nil, fmt.Errorf("the download of %s is no chart: %w", address, err)
		}
		return pulled, nil
	}
	return nil, fmt.Errorf("helm downloaded nothing for %s", address)
}

func satisfies(version, versions string) bool {
	constraint, rangeErr := semver.NewConstraint(versions)
	parsed, err := semver.NewVersion(version)
	return rangeErr == nil && err == nil && constraint.Check(parsed)
}
