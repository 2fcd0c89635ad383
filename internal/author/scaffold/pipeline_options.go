package scaffold

import (
	"net/url"
	"regexp"

	"fleetgen/internal/base/problem"
)

// DefaultTokenName is the CI secret that a pipeline installs fleetgen with, if it is set.
const DefaultTokenName = "FLEETGEN_INSTALL_TOKEN"

var (
	checksum   = regexp.MustCompile(`^[0-9a-f]{64}$`)
	commitHash = regexp.MustCompile(`^[0-9a-f]{40}$`)
	// Capitals only, so that a token given by mistake is not written into the file.
	secretName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
)

// PipelineOptions say which service a pipeline is for, and where it gets fleetgen, if that is known yet.
type PipelineOptions struct {
	Service        string // github or gitlab
	URL, SHA256    string // of a release archive
	GitURL, Commit string // of sources to build instead
	TokenName      string // of the CI secret that may read either
}

// check quotes neither an address nor the token's name, since a mistaken one may hold a token.
func (o PipelineOptions) check() error {
	downloads, builds := o.URL+o.SHA256 != "", o.GitURL+o.Commit != ""
	switch {
	case o.Service != "github" && o.Service != "gitlab":
		return problem.In("", "there is no pipeline for %q", o.Service).WithHint("Choose --ci github or --ci gitlab.")
	case downloads && builds:
		return problem.In("", "a pipeline either downloads fleetgen or builds it").
			WithHint("Give --install-url and --install-sha256, or --install-git and --install-commit.")
	case o.TokenName != "" && !secretName.MatchString(o.TokenName):
		return problem.In("", "--install-token-name takes a secret's name, in capitals, digits and underscores")
	case downloads && !checksum.MatchString(o.SHA256):
		return problem.In("", "--install-sha256 must be the archive's checksum: 64 hex digits in lower case")
	case builds && !commitHash.MatchString(o.Commit):
		return problem.In("", "--install-commit must be a commit's whole hash: 40 hex digits in lower case").
			WithHint("A branch or a tag can move. `git rev-parse TAG^{commit}` prints the hash.")
	case downloads:
		return checkAddress("--install-url", o.URL)
	case builds:
		return checkAddress("--install-git", o.GitURL)
	}
	return nil
}

func checkAddress(flag, address string) error {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Host == "" || (parsed.Scheme != "https" && parsed.Scheme != "http"):
		return problem.In("", "%s must be an https or http URL", flag)
	case parsed.User != nil:
		return problem.In("", "%s holds a login, which would be committed", flag).
			WithHint("Put the token in a CI secret, and name that with --install-token-name.")
	case !fitsPipeline(address):
		return problem.In("", "%s cannot hold a dollar sign or a control character", flag)
	}
	return nil
}
