package importcrd

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"fleetgen/internal/author/seal"
)

// A file carries its own checksum, so that two branches that import CRDs share no file to conflict in.
const header = "%s Code generated from the CRD %s by fleetgen. DO NOT EDIT.\n"

// How a comment begins, in the types and in a schema.
const (
	pklComment  = "//"
	yamlComment = "#"
)

// generated is a file that an import writes.
type generated struct {
	Path string // absolute

	crdName string
	comment string
	text    []byte
}

func (g generated) sealed(body []byte) []byte {
	return fmt.Appendf(nil, header+"%[1]s sha256:%[3]x\n\n%[4]s", g.comment, g.crdName, sha256.Sum256(body), body)
}

// recordedChecksum is the checksum that text has if it is as an import of the CRD wrote it: sealing its body afresh
// then gives the same text. It is empty for a text that no import of the CRD wrote.
func (g generated) recordedChecksum(text []byte) string {
	if !g.sharesCRDWith(text) {
		return ""
	}
	_, body, _ := bytes.Cut(text, []byte("\n\n"))
	return seal.Checksum(g.sealed(body))
}

func (g generated) sharesCRDWith(text []byte) bool {
	return bytes.HasPrefix(text, fmt.Appendf(nil, header, g.comment, g.crdName))
}
