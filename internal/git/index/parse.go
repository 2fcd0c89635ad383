package index

import (
	"bytes"
	"encoding/binary"
	"strings"
)

const (
	kindMask, kindDirectory, kindSubmodule = 0o170000, 0o040000, 0o160000

	flagAssumed, flagExtended, lengthMask = 0x8000, 0x4000, 0x0fff
	extendedSkipped                       = 0x4000

	bytesBeforeMode, bytesAfterMode = 24, 12 // what stat said of the file
)

// parse returns an index file's entries, and its link to a shared index if it has one.
func parse(data []byte, hashSize int) (entries []Entry, link []byte, err error) {
	c := &cursor{rest: data}
	signature, version, count := string(c.take(4)), c.number(4), c.number(4)
	if signature != "DIRC" || version < 2 || version > 4 || count > len(data)/bytesBeforeMode {
		return nil, nil, errFormat
	}
	entries = make([]Entry, 0, count)
	name := ""
	for len(entries) < count && !c.failed {
		start := len(c.rest)
		c.take(bytesBeforeMode)
		kind := c.number(4) & kindMask
		c.take(bytesAfterMode + hashSize)
		flags := c.number(2)
		skipped := flags&flagExtended != 0 && c.number(2)&extendedSkipped != 0
		if version == 4 {
			name = c.nameAfter(name)
		} else {
			name = c.text()
			c.take((8 - (start-len(c.rest))%8) % 8)
		}
		if min(len(name), lengthMask) != flags&lengthMask {
			return nil, nil, errFormat
		}
		entries = append(entries, Entry{
			Path: strings.TrimSuffix(name, "/"), Submodule: kind == kindSubmodule, Directory: kind == kindDirectory,
			Skipped: skipped, Assumed: flags&flagAssumed != 0,
		})
	}
	for len(c.rest) > hashSize {
		extension := string(c.take(4))
		content := c.take(c.number(4))
		switch {
		case extension == "link":
			link = content
		case extension != "sdir" && extension >= "a": // one in lower case must be understood
			return nil, nil, errFormat
		}
	}
	if c.failed || len(c.rest) != hashSize {
		return nil, nil, errFormat
	}
	return entries, link, nil
}

// cursor reads from the front of some bytes. Past their end it yields nothing, and notes the failure.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) take(size int) []byte {
	if size < 0 || size > len(c.rest) {
		c.rest, c.failed = nil, true
		return nil
	}
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}

func (c *cursor) word(size int) uint64 {
	var padded [8]byte
	copy(padded[8-size:], c.take(size))
	return binary.BigEndian.Uint64(padded[:])
}

func (c *cursor) number(size int) int { return int(c.word(size)) }

// text reads up to a NUL.
func (c *cursor) text() string {
	text := string(c.take(bytes.IndexByte(c.rest, 0)))
	c.take(1)
	return text
}

// nameAfter reads a name of version 4: how much to cut from the end of the previous one, and what to add.
func (c *cursor) nameAfter(previous string) string {
	const more, digits = 0x80, 0x7f
	next := c.number(1)
	cut := next & digits
	for next&more != 0 && cut <= len(previous) {
		next = c.number(1)
		cut = (cut+1)<<7 | next&digits
	}
	if cut > len(previous) {
		c.failed = true
		return ""
	}
	return previous[:len(previous)-cut] + c.text()
}
