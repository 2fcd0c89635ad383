package index

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
)

// joinShared applies a split index to the shared one that its link names. The link marks the shared entries
// that are deleted, and those that the first of its own entries replace. The rest of its own are new.
func joinShared(own []Entry, link []byte, gitDir string, hashSize int) ([]Entry, error) {
	c := &cursor{rest: link}
	hash := hex.EncodeToString(c.take(hashSize))
	if strings.Trim(hash, "0") == "" {
		return own, nil
	}
	data, err := os.ReadFile(filepath.Join(gitDir, "sharedindex."+hash))
	if err != nil {
		return nil, err
	}
	shared, _, err := parse(data, hashSize)
	if err != nil || len(c.rest) == 0 {
		return append(shared, own...), err
	}
	deleted, replaced := c.bitmap(len(shared)), c.bitmap(len(shared))
	var entries []Entry
	for i, entry := range shared {
		if replaced[i] && len(own) == 0 {
			return nil, errFormat
		}
		if replaced[i] {
			entry, own = own[0], own[1:]
			entry.Path = shared[i].Path
		}
		if !deleted[i] {
			entries = append(entries, entry)
		}
	}
	if c.failed {
		return nil, errFormat
	}
	return append(entries, own...), nil
}

// bitmap reads the first bits of an EWAH bitmap. Each of its markers stands for a run of words of one bit,
// and says how many literal words follow.
func (c *cursor) bitmap(size int) []bool {
	const wordBytes, wordBits = 8, 64
	c.take(4) // the number of bits
	words := &cursor{rest: c.take(c.number(4) * wordBytes)}
	c.take(4) // the place of the last marker
	var bits []bool
	for len(words.rest) > 0 {
		marker := words.word(wordBytes)
		for range min(int(uint32(marker>>1))*wordBits, size-len(bits)) {
			bits = append(bits, marker&1 != 0)
		}
		for literals := marker >> 33; literals > 0 && len(words.rest) > 0; literals-- {
			word := words.word(wordBytes)
			for bit := range wordBits {
				bits = append(bits, word>>bit&1 != 0)
			}
		}
	}
	return append(bits, make([]bool, max(size-len(bits), 0))...)
}
