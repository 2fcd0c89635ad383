package diff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	versionForm = regexp.MustCompile(
		`^((?:.*/)?(?:[A-Za-z][A-Za-z0-9]*[-_])*?)v?(\d+(?:\.\d+)*)([-_][\w.-]*)?(?:[+@].*)?$`)
	hashPrefix = regexp.MustCompile(`(?i)\b(sha|git|commit|rev|pr)[-_]$`)
	hashRun    = regexp.MustCompile(`[0-9a-f]{7,}`)
	prerelease = regexp.MustCompile(`(?i)^-(alpha|beta|rc|pre|preview|dev|snapshot)(\b|\d)`)
	digits     = regexp.MustCompile(`\d+`)
)

// version is a tag such as acme/widget/v1.4.2-alpine.
type version struct {
	prefix  string
	numbers []string
	suffix  string
	isDate  bool
}

func parseVersion(text string) (version, bool) {
	parts := versionForm.FindStringSubmatch(text)
	if parts == nil || hashPrefix.MatchString(parts[1]) {
		return version{}, false
	}
	v := version{prefix: parts[1], numbers: strings.Split(parts[2], "."), suffix: parts[3]}
	v.isDate = isDate(v.numbers[0])
	// A git hash may happen to hold only digits.
	mayBeHash := len(v.numbers) == 1 && len(parts[2]) >= 7 && !v.isDate
	return v, !mayBeHash
}

func isDate(number string) bool {
	const layout = "20060102150405"
	if len(number) < len("20060102") || len(number) > len(layout) || !strings.HasPrefix(number, "20") {
		return false
	}
	_, err := time.Parse(layout[:len(number)], number)
	return err == nil
}

// goesDown is true only where that is certain: versions that cannot be ranked never go down.
func goesDown(before, after string) bool {
	old, oldValid := parseVersion(before)
	updated, newValid := parseVersion(after)
	if !oldValid || !newValid || old.prefix != updated.prefix || old.isDate != updated.isDate {
		return false
	}
	// A tag such as 1.25 floats, so it is neither above nor below 1.25.3.
	shared := min(len(old.numbers), len(updated.numbers))
	order := slices.CompareFunc(updated.numbers[:shared], old.numbers[:shared], compareNumbers)
	if order != 0 || len(old.numbers) != len(updated.numbers) {
		return order < 0
	}
	return suffixGoesDown(old.suffix, updated.suffix)
}

func suffixGoesDown(before, after string) bool {
	oldStage, newStage := stage(before), stage(after)
	if oldStage != newStage {
		return newStage < oldStage
	}
	// Only the numbers of like suffixes rank, as in -r3 and -r2.
	alike := digits.ReplaceAllString(before, "0") == digits.ReplaceAllString(after, "0")
	return alike && !hashRun.MatchString(before) && !hashRun.MatchString(after) &&
		slices.CompareFunc(digits.FindAllString(after, -1), digits.FindAllString(before, -1), compareNumbers) < 0
}

var stages = []string{"snapshot", "dev", "alpha", "beta", "pre", "preview", "rc"}

// stage ranks prereleases below the release.
func stage(suffix string) int {
	if match := prerelease.FindStringSubmatch(suffix); match != nil {
		return slices.Index(stages, strings.ToLower(match[1]))
	}
	return len(stages)
}

func compareNumbers(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
