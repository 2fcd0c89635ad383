package repos

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	scpStyle    = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]+):(.*)$`)
	credentials = regexp.MustCompile(`(https?://|oci://)[^/\s]*@`)
)

// Normalize gives one spelling to the URLs of one repository, whether it is reached by HTTPS or SSH.
func Normalize(address string) string {
	address = strings.TrimSpace(address)
	host, path := "", address
	if parsed, err := url.Parse(address); err == nil && strings.Contains(address, "://") {
		host, path = parsed.Host, parsed.Path
		usual := map[string]string{"https": "443", "http": "80", "ssh": "22", "git": "9418"}
		host = strings.TrimSuffix(host, ":"+usual[parsed.Scheme])
	} else if match := scpStyle.FindStringSubmatch(address); match != nil {
		host, path = match[1], match[2]
	}
	return strings.ToLower(host) + "/" + strings.Trim(strings.TrimSuffix(strings.TrimRight(path, "/"), ".git"), "/")
}

// Redact takes user names and passwords out of the URLs in text.
func Redact(text string) string { return credentials.ReplaceAllString(text, "$1") }
