package validate

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
)

// Version is a release of Kubernetes, by its minor number: 34 is 1.34. Zero stands for [DefaultVersion].
type Version int

const (
	// DefaultVersion is the release of the template's types, and the one whose rules these are.
	DefaultVersion Version = 34
	// newestKnown is the release of k8s.io/api. What a later one adds cannot be told from a mistake.
	newestKnown Version = 37
)

var versionForm = regexp.MustCompile(`^v?1\.([1-9]\d{0,2})(\.\d+)?([-+][\w.+-]*)?$`)

// ParseVersion reads a version such as 1.31, v1.31.4 or v1.31.4-eks-1. Empty text gives [DefaultVersion].
func ParseVersion(text string) (Version, error) {
	if text == "" {
		return DefaultVersion, nil
	}
	match := versionForm.FindStringSubmatch(text)
	if match == nil {
		return 0, fmt.Errorf("%s is no version of Kubernetes; write one like %s", quote(text), DefaultVersion)
	}
	minor, err := strconv.Atoi(match[1])
	return Version(minor), err
}

func (v Version) String() string { return "1." + strconv.Itoa(int(v.orDefault())) }

func (v Version) orDefault() Version { return cmp.Or(v, DefaultVersion) }
