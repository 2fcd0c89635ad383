// Package repourl compares the URLs of repositories, and keeps their credentials out of messages.
package repourl

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	scpStyle   = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]+):(.*)$`)
	usualPorts = map[string]string{"https": "443", "http": "80", "ssh": "22", "git": "9418"}

	// The match runs to the last @ of the word, since a password may hold a slash or an @.
	credentials = regexp.MustCompile(`://\S*@`)
	// A token may be a parameter, and git may quote such a URL without its scheme.
	query = regexp.MustCompile(`\?[^\s'=]+=[^\s']*`)
	// The @ before an image's or a chart's digest ends no password.
	digest = regexp.MustCompile(`@sha256:[0-9a-f]{64}`)

	webUser = regexp.MustCompile(`(https?://|oci://)[^/\s]*@`)
)

// Normalize gives one spelling to the URLs of one repository, whether it is reached by HTTPS or SSH.
// The path keeps its case: on some servers that tells two repositories apart, and the wrong one must not be read.
func Normalize(address string) string {
	address = strings.TrimSpace(address)
	host, path := "", address
	if parsed, err := url.Parse(address); err == nil && strings.Contains(address, "://") {
		host = strings.TrimSuffix(parsed.Host, ":"+usualPorts[parsed.Scheme])
		path = parsed.Path
	} else if match := scpStyle.FindStringSubmatch(address); match != nil {
		host, path = match[1], match[2]
	}
	path = strings.TrimSuffix(strings.TrimRight(path, "/"), ".git")
	return strings.ToLower(host) + "/" + strings.Trim(path, "/")
}

// MayBeSame reports whether two URLs can lead to one repository, on a server that ignores case.
// It is for finding the Applications that read a repository, where missing one is the worse mistake.
func MayBeSame(a, b string) bool {
	return Normalize(strings.ToLower(a)) == Normalize(strings.ToLower(b))
}

// Redact masks the users, passwords and queries of the URLs in a message.
func Redact(text string) string {
	var masked strings.Builder
	start := 0
	for _, found := range digest.FindAllStringIndex(text, -1) {
		masked.WriteString(credentials.ReplaceAllStringFunc(text[start:found[0]], maskUser))
		masked.WriteString(text[found[0]:found[1]])
		start = found[1]
	}
	masked.WriteString(credentials.ReplaceAllStringFunc(text[start:], maskUser))
	return query.ReplaceAllString(masked.String(), "?***")
}

func maskUser(match string) string {
	if match == "://git@" { // the account that everybody shares over SSH
		return match
	}
	return "://***@"
}

// WithoutUser removes the user and password from a web address that must still work. Messages need [Redact].
func WithoutUser(address string) string { return webUser.ReplaceAllString(address, "$1") }
