package scaffold

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"fleetgen/internal/author/seal"
	"fleetgen/internal/base/problem"
)

// The record lists the templates as fleetgen wrote them, which tells an old version from an edit.
const (
	recordName   = "fleetgen.sum"
	recordHeader = "fleetgen templates, format 1"
)

func recordOf(shipped []file) file {
	content := []byte(recordHeader + "\n")
	for _, template := range shipped {
		content = fmt.Appendf(content, "%s  %s\n", seal.Checksum(template.content), template.path)
	}
	return file{recordName, content}
}

// readRecord returns the checksums by path. Without a record, no file is known to be fleetgen's.
func readRecord(dir string, files fs.FS) (map[string]string, error) {
	path := filepath.Join(dir, recordName)
	sums := map[string]string{}
	content, err := fs.ReadFile(files, recordName)
	if errors.Is(err, fs.ErrNotExist) {
		return sums, nil
	}
	if err != nil {
		return nil, cannotRead(path, err)
	}
	const remedy = "Restore it from version control, or remove it to have every changed template treated as edited."
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n")), "\n")
	if lines[0] != recordHeader {
		return nil, problem.In(path, "is damaged, or was written by a newer fleetgen").WithHint(remedy)
	}
	for index, line := range lines[1:] {
		sum, name, _ := strings.Cut(line, "  ")
		if len(sum) != 2*sha256.Size || !fs.ValidPath(name) || name == "." {
			return nil, problem.Problem{
				File: path, Line: index + 2, Source: line, Hint: remedy,
				Message: "expected a checksum and a path inside " + templatesDir + "/",
			}
		}
		sums[name] = sum
	}
	return sums, nil
}
