package gaps

import (
	"os"
	"regexp"

	"fleetgen/internal/base/problem"
)

// maxPointerSize is from the specification of Git LFS.
const maxPointerSize = 1024

var pointerPattern = regexp.MustCompile(
	`\Aversion https://git-lfs\.github\.com/spec/v1\r?\n(ext-.*\n)*oid sha256:[0-9a-f]{64}\r?\nsize \d+\s*\z`)

// Pointers returns those of the files that Git LFS has not replaced with their content.
func Pointers(paths ...string) (found []Gap) {
	for _, path := range paths {
		// Whoever needs a file that cannot be read reports that.
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() >= maxPointerSize {
			continue
		}
		if data, _ := os.ReadFile(path); pointerPattern.Match(data) {
			cause := problem.In(path, "this is a Git LFS pointer, not the file's content").
				WithHint("Run `git lfs install` and `git lfs pull`, without GIT_LFS_SKIP_SMUDGE. On GitHub, set `lfs: true`.")
			found = append(found, Gap{Path: path, Cause: cause})
		}
	}
	return found
}
