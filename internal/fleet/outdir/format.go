package outdir

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"fleetgen/internal/base/problem"
)

const (
	formatName    = "fleetgen-index"
	formatVersion = 1

	rebuildHint = "Restore the file from version control. Or delete it and run `fleetgen eval`, which adopts\n" +
		"the files that are still rendered and reports the other manifests for you to remove."
	mergeHint = "Keep the lines of both sides, delete the markers, and run `fleetgen eval`."
)

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func isHash(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			return false
		}
	}
	return len(text) == 2*sha256.Size
}

// encodeIndex spells sorted records; it returns nil for none, since such an index has no file.
func encodeIndex(records []Record) []byte {
	if len(records) == 0 {
		return nil
	}
	var text bytes.Buffer
	line := func(value string, words ...string) {
		if value == "" {
			return
		}
		for _, word := range words {
			text.WriteString(word)
			text.WriteByte(' ')
		}
		text.WriteString(quote(value))
		text.WriteByte('\n')
	}
	line(strconv.Itoa(formatVersion), formatName)
	for _, record := range records {
		text.WriteByte('\n')
		line(record.Owner, "owner")
		line(record.Folder, "folder")
		line(record.Cluster, "cluster")
		for _, entry := range record.Files {
			switch {
			case !entry.Pending:
				line(entry.Path, "file", entry.Hash)
			case entry.earlier == "":
				line(entry.Path, "adding", entry.Hash)
			default:
				line(entry.Path, "changing", entry.Hash, entry.earlier)
			}
		}
	}
	text.WriteString("\nend\n")
	return text.Bytes()
}

func quote(value string) string {
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' }) {
		return strconv.Quote(value)
	}
	return value
}

// decodeIndex reads the index called name; file is for messages. Records may repeat and come
// in any order, so that a merge that kept both sides is readable.
func decodeIndex(name, file string, data []byte) ([]Record, error) {
	lines := strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n")
	fault := func(i int, hint, format string, args ...any) error {
		return problem.Problem{File: file, Line: i + 1, Message: fmt.Sprintf(format, args...), Hint: hint}
	}
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\r")
		for _, marker := range [...]string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"} {
			if strings.HasPrefix(line, marker) {
				return nil, fault(i, mergeHint, "the index holds a merge conflict")
			}
		}
	}
	number, named := strings.CutPrefix(lines[0], formatName+" ")
	version, err := strconv.Atoi(number)
	if !named || err != nil || version < 1 {
		return nil, fault(0, rebuildHint, "the index is damaged: it does not start with `%s %d`", formatName, formatVersion)
	}
	if version > formatVersion {
		return nil, fault(0, "Upgrade fleetgen: a newer one wrote this output directory.",
			"the index has format version %d, and this fleetgen reads version %d", version, formatVersion)
	}
	var records []Record
	ended := false
	for i := 1; i < len(lines); i++ {
		// In its diff3 style, git repeats the header when both sides added the file.
		if lines[i] == "" || lines[i] == lines[0] {
			continue
		}
		ended = lines[i] == "end"
		if ended {
			continue
		}
		if strings.HasPrefix(lines[i], "owner ") {
			records = append(records, Record{Index: name})
		}
		if len(records) == 0 {
			return nil, fault(i, rebuildHint, "the index is damaged: expected an owner")
		}
		if err := decodeLine(&records[len(records)-1], lines[i]); err != nil {
			return nil, fault(i, rebuildHint, "the index is damaged: %v", err)
		}
	}
	if !ended {
		return nil, fault(len(lines)-1, rebuildHint, "the index is damaged: it is cut short")
	}
	return records, nil
}

func decodeLine(record *Record, line string) error {
	keyword, value, _ := strings.Cut(line, " ")
	entry := Entry{Pending: keyword != "file"}
	if keyword == "file" || keyword == "adding" || keyword == "changing" {
		entry.Hash, value, _ = strings.Cut(value, " ")
	}
	if keyword == "changing" {
		entry.earlier, value, _ = strings.Cut(value, " ")
	}
	if value != quote(value) {
		value, _ = strconv.Unquote(value) // "" if malformed
	}
	if value == "" {
		return fmt.Errorf("cannot read %.80q", line)
	}
	reason := ""
	switch keyword {
	case "owner":
		record.Owner = value
	case "cluster":
		record.Cluster = value
	case "folder":
		record.Folder, reason = value, folderFault(value)
	case "file", "adding", "changing":
		if !isHash(entry.Hash) || keyword == "changing" && !isHash(entry.earlier) {
			return fmt.Errorf("%q has no valid hash", value)
		}
		entry.Path, reason = value, pathFault(value)
		record.Files = append(record.Files, entry)
	default:
		return fmt.Errorf("cannot read %.80q", line)
	}
	if reason != "" {
		return fmt.Errorf("the path %q is unsafe: %s", value, reason)
	}
	return nil
}
