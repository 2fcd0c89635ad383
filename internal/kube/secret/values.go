package secret

import (
	"regexp"
	"slices"

	"fleetgen/internal/kube/manifest"
)

var (
	passwordKey = regexp.MustCompile(`(?i)(?:pass(?:word|wd|phrase)?|pwd|secret|token|credential|dsn|connection.?string|` +
		`(?:api|access|secret|private|licen[cs]e|encryption|signing|master).?key)s?$`)
	// These name a Secret, or switch something on.
	referenceKey = regexp.MustCompile(`(?i)^(?:existing|automount|use(?-i:[A-Z_-]))|pull.?secrets?$|bypass$`)

	urlWithPassword = regexp.MustCompile(`://[^\s/:@]*:\S+@`)
	// A key in YAML or JSON, or the name in a list of names and values.
	keyInText = regexp.MustCompile(`\bname["']?: *["']?([\w.-]+)|([\w.-]+)["']? *[:=]`)
)

// IsPasswordKey reports whether a key's name says that its value is a password, a token or the like.
func IsPasswordKey(key string) bool {
	return passwordKey.MatchString(key) && !referenceKey.MatchString(key)
}

// passwordInText is for Helm values: a text may be a URL, or further values.
func passwordInText(text string) bool {
	hasPasswordKey := func(match []string) bool { return IsPasswordKey(match[1] + match[2]) }
	return urlWithPassword.MatchString(text) ||
		slices.ContainsFunc(keyInText.FindAllStringSubmatch(text, -1), hasPasswordKey)
}

// InValues reports whether Helm values hold what looks like a password.
func InValues(values manifest.Value) bool {
	_, masked := withinValues.Mask(values)
	return masked
}
