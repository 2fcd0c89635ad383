package problem

import (
	"fmt"
	"strings"
)

// MaxListed is how many files, clusters or labels a message names before it only counts the rest.
const MaxListed = 20

// Count writes a number with the right form of its noun.
func Count(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", number, many)
}

// Some lists the first few names, and counts the rest.
func Some(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}

// Folder spells an absolute directory for a message, with a closing slash.
func Folder(dir string) string { return Path(dir) + "/" }
