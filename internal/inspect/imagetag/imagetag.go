// Package imagetag reads the entries of `imageTags` as the template does.
package imagetag

import (
	"regexp"
	"strings"
)

var tagAndDigest = regexp.MustCompile(`(:[^/@]*)?(@.*)?$`)

// Name is an image's key in `imageTags`. A colon before the last slash belongs to the registry's port.
func Name(image string) string { return image[:tagAndDigest.FindStringIndex(image)[0]] }

// Apply gives the image that an entry of `imageTags` makes.
func Apply(name, tag string) string {
	switch before, _, isDigest := strings.Cut(tag, ":"); {
	case strings.HasPrefix(tag, "@"):
		return name + tag
	case isDigest && !strings.Contains(before, "@"):
		return name + "@" + tag
	}
	return name + ":" + tag
}
