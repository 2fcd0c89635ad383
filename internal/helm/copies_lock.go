package helm

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
)

// Where a fleet keeps the copies of its rendered charts, and their lock among them.
const (
	CopiesDir = "vendored-charts"
	LockName  = "lock.json"
)

const lockVersion = 1

// Lock lists a fleet's copies of charts, and the Helm that renders them.
type Lock struct {
	Version int           `json:"version"`
	Helm    string        `json:"helm"`
	Charts  []LockedChart `json:"charts"`
}

// LockedChart is one copy: an archive of a chart with its dependencies.
type LockedChart struct {
	Origin
	File   string `json:"file"` // beside the lock
	SHA256 string `json:"sha256"`
}

// Origin is where a copy was taken from. It holds no credentials.
type Origin struct {
	RepoURL string `json:"repoURL"`
	Chart   string `json:"chart,omitempty"`
	Path    string `json:"path,omitempty"`
	Version string `json:"version"`
}

func (a chartAddress) origin() Origin {
	return Origin{RepoURL: repourl.WithoutUser(a.url), Chart: a.name, Path: a.path, Version: a.version}
}

func (o Origin) String() string {
	return chartAddress{url: o.RepoURL, name: o.Chart, path: o.Path, version: o.Version}.String()
}

var (
	copyName     = regexp.MustCompile(`^\w[\w.-]*\.tgz$`)
	unfitForName = regexp.MustCompile(`^\W|[^\w.-]`)
	hashSyntax   = regexp.MustCompile(`^[0-9a-f]{64}$`)
	helmSyntax   = regexp.MustCompile(`^v\d[\w.-]*$`)
)

// fileName is readable, and distinct for each origin even where case is ignored.
func (o Origin) fileName(about metadata) string {
	const maxLength = 80
	label := unfitForName.ReplaceAllString(about.Name+"-"+about.Version, "_")
	origin := hashOf(fmt.Appendf(nil, "%q %q %q %q", o.RepoURL, o.Chart, o.Path, o.Version))
	return label[:min(len(label), maxLength)] + "-" + origin[:8] + ".tgz"
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Find returns the entry for an origin.
func (l Lock) Find(origin Origin) (LockedChart, bool) {
	index := slices.IndexFunc(l.Charts, func(entry LockedChart) bool { return entry.Origin == origin })
	if index < 0 {
		return LockedChart{}, false
	}
	return l.Charts[index], true
}

// Text is the content of the lock's file.
func (l Lock) Text() []byte {
	l.Version = lockVersion
	l.Charts = slices.SortedFunc(slices.Values(l.Charts), func(a, b LockedChart) int {
		return cmp.Compare(a.File, b.File)
	})
	text, _ := json.MarshalIndent(l, "", "  ") // it holds only text and a number
	return append(text, '\n')
}

func parseLock(path string, text []byte) (Lock, error) {
	damaged := func(format string, args ...any) (Lock, error) {
		return Lock{}, problem.In(path, "is damaged: "+format, args...).
			WithHint("Restore it from git, or delete its directory and run `fleetgen vendor`.")
	}
	var lock Lock
	err := json.Unmarshal(text, &lock)
	switch {
	case lock.Version > lockVersion:
		return Lock{}, problem.In(path, "has format %d, and this fleetgen reads format %d", lock.Version, lockVersion).
			WithHint("Upgrade fleetgen.")
	case err != nil:
		return damaged("it is not the JSON of a lock")
	case lock.Version != lockVersion:
		return damaged("it has no format version")
	case !helmSyntax.MatchString(lock.Helm):
		return damaged("it names no version of Helm")
	}
	for i, entry := range lock.Charts {
		repeats := func(other LockedChart) bool { return other.Origin == entry.Origin || other.File == entry.File }
		switch {
		case entry.RepoURL == "" || entry.Version == "" || (entry.Chart == "") == (entry.Path == ""):
			return damaged("entry %d does not say which chart it is", i+1)
		case !copyName.MatchString(entry.File) || !hashSyntax.MatchString(entry.SHA256):
			return damaged("entry %d has no valid file name and hash", i+1)
		case slices.ContainsFunc(lock.Charts[:i], repeats):
			return damaged("entry %d repeats an earlier one's chart or file", i+1)
		}
	}
	return lock, nil
}
