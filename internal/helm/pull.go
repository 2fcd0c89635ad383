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
	"fleetgen/internal/git/repos"
)

const ociScheme = "oci://"

var (
	// What Helm says when the repository has answered, and lacks the chart or the version.
	notInRepository = regexp.MustCompile(`^chart ".*not found in .* repository|: not found$|could not locate a version matching|improper constraint|no chart (version|name) found`)
	loopback        = regexp.MustCompile(`^oci://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)`)
)

// pull downloads a chart once in each run, and never from a cache: a version can be withdrawn or pushed again.
func (p *program) pull(ctx context.Context, address chartAddress) (files, error) {
	return p.pulls.Get(address, func() (pulled files, err error) {
		if _, err := p.identify(ctx); err != nil {
			return nil, err
		}
		if address.version == "" {
			return nil, found(BadSource, "chart %s has no version", address.name).WithHint("Argo CD needs a targetRevision for it.")
		}
		err = p.inScratch(ctx, func(dir string) error {
			pulled, err = download(ctx, address, dir)
			return err
		})
		refused, isRefusal := errors.AsType[*refusal](err)
		switch url := repos.Redact(address.url); {
		case isRefusal && notInRepository.MatchString(refused.text):
			return nil, found(NoRevision, "%s has no %s", url, address).WithHint("Check the chart's name and version.")
		case isRefusal:
			return nil, problem.In("", "cannot download charts from %s", url).WithHint("%s", refused.text)
		}
		return pulled, err
	})
}

func download(ctx context.Context, address chartAddress, dir string) (files, error) {
	flags, env := []string{"pull", "--version=" + address.version}, []string{"HELM_CONTENT_CACHE=" + filepath.Join(dir, "content")}
	name := address.name
	if alias, isAlias := strings.CutPrefix(strings.Replace(address.url, "alias:", "@", 1), "@"); isAlias {
		name = alias + "/" + name
	} else if strings.HasPrefix(address.url, ociScheme) {
		name = address.url + "/" + name
	} else {
		flags = append(flags, "--repo="+address.url)
	}
	_, err := run(ctx, dir, env, append(flags, "--", name)...)
	// As with container engines, only a registry on this machine may do without TLS.
	if err != nil && loopback.MatchString(address.url) && strings.Contains(err.Error(), "HTTP response to HTTPS client") {
		_, err = run(ctx, dir, env, append(flags, "--plain-http", "--", name)...)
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
