package syntax

import (
	"errors"
	"strings"

	"fleetgen/internal/base/files"
)

// Nearly every header fits in the first read; the limit keeps a stray huge file cheap.
const (
	firstRead     = 8 << 10
	maxHeaderSize = 16 << 20
)

// Reasons that a file has no readable header.
var (
	ErrUTF16      = errors.New("it is saved as UTF-16, and Pkl reads only UTF-8")
	ErrLongHeader = errors.New("its first line of code does not end within 16 MiB")
)

// ReadHeader reads as much of a module as it takes to find its parent.
func ReadHeader(path string) (Header, error) {
	file, err := files.Open(path, 0)
	if err != nil {
		return Header{}, err
	}
	defer file.Close()

	for limit := int64(firstRead); ; limit = min(limit*8, maxHeaderSize) {
		start, err := file.Read(nil, limit)
		if err != nil {
			return Header{}, err
		}
		source := string(start)
		if isUTF16(source) {
			return Header{}, ErrUTF16
		}
		if header, settled := parseHeader(source); settled || file.Size <= limit {
			return header, nil
		}
		if limit == maxHeaderSize {
			return Header{}, ErrLongHeader
		}
	}
}

// Without a byte-order mark, UTF-16 shows in the zero half of its first character.
func isUTF16(source string) bool {
	return strings.HasPrefix(source, "\xff\xfe") || strings.HasPrefix(source, "\xfe\xff") ||
		len(source) >= 2 && (source[0] == 0) != (source[1] == 0)
}
