package expand

import (
	"errors"
	"path"
	"strings"
)

var errOutside = errors.New("it leads outside the repository; paths start at its top, without a slash")

func leavesRepository(clean string) bool {
	return path.IsAbs(clean) || strings.HasPrefix(clean+"/", "../")
}

// cleanPathspec resolves `.`, `..` and doubled slashes as git does. The whole repository is "".
func cleanPathspec(pattern string) (string, error) {
	clean := path.Clean(pattern)
	switch last := pattern[strings.LastIndex(pattern, "/")+1:]; {
	case pattern == "":
		return "", errors.New("it is empty")
	case pattern[0] == ':':
		return "", errors.New("fleetgen does not support git's pathspec magic; " +
			"use a plain pattern, and `exclude: true` to leave files out")
	case leavesRepository(clean):
		return "", errOutside
	case clean == ".":
		return "", nil
	case last == "" || last == "." || last == "..":
		return clean + "/", nil
	}
	return clean, nil
}

// matchPathspec reports whether `git ls-files -- pathspec` lists a file.
func matchPathspec(pathspec, file string) bool {
	rest, isPrefix := strings.CutPrefix(file, pathspec)
	if isPrefix && (pathspec == "" || rest == "" || rest[0] == '/' || strings.HasSuffix(pathspec, "/")) {
		return true
	}
	// A star matches slashes too, so only the latest one ever needs to take more.
	pattern, name := pathspec, file
	starred := false
	var afterStar, starEnd string // the pattern after the latest star, and the name after what that star has taken
	for name != "" {
		if strings.HasPrefix(pattern, "*") {
			pattern = pattern[1:]
			starred = true
			afterStar, starEnd = pattern, name
		} else if rest, ok := matchByte(pattern, name[0]); ok {
			pattern, name = rest, name[1:]
		} else if starred {
			starEnd = starEnd[1:]
			pattern, name = afterStar, starEnd
		} else {
			return false
		}
	}
	return strings.Trim(pattern, "*") == ""
}

// matchByte holds c against the first item of pattern. Git matches bytes, not characters.
func matchByte(pattern string, c byte) (rest string, ok bool) {
	switch {
	case pattern == "":
		return "", false
	case pattern[0] == '?':
		return pattern[1:], true
	case pattern[0] == '[':
		return matchBracket(pattern[1:], c)
	}
	literal, rest, ok := cutLiteral(pattern)
	return rest, ok && literal == c
}

func cutLiteral(pattern string) (literal byte, rest string, ok bool) {
	pattern = strings.TrimPrefix(pattern, `\`)
	if pattern == "" {
		return 0, "", false
	}
	return pattern[0], pattern[1:], true
}

func matchBracket(pattern string, c byte) (rest string, ok bool) {
	negated := strings.HasPrefix(pattern, "!") || strings.HasPrefix(pattern, "^")
	if negated {
		pattern = pattern[1:]
	}
	matched := false
	for first := true; first || !strings.HasPrefix(pattern, "]"); first = false {
		end := strings.IndexByte(pattern, ']')
		if strings.HasPrefix(pattern, "[:") && end > 2 && pattern[end-1] == ':' {
			ranges := classRanges[pattern[2:end-1]]
			if ranges == "" {
				return "", false
			}
			for ; ranges != ""; ranges = ranges[2:] {
				matched = matched || ranges[0] <= c && c <= ranges[1]
			}
			pattern = pattern[end+1:]
			continue
		}
		var low, high byte
		low, pattern, ok = cutLiteral(pattern)
		if ok && len(pattern) > 1 && pattern[0] == '-' && pattern[1] != ']' {
			high, pattern, ok = cutLiteral(pattern[1:])
		}
		if !ok {
			return "", false
		}
		matched = matched || c == low || low <= c && c <= high
	}
	return pattern[1:], matched != negated
}

// classRanges gives a POSIX class as pairs of first and last bytes.
var classRanges = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09", "graph": "!~",
	"lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "\t\n\r\r  ", "upper": "AZ", "xdigit": "09AFaf",
}
