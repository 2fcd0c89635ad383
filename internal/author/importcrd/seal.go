package importcrd

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"fleetgen/internal/author/seal"
)

// A module carries its own checksum, so that two branches that import CRDs share no file to conflict in.
const header = "// Code generated from the CRD %s by fleetgen. DO NOT EDIT.\n"

func sealed(crdName string, body []byte) []byte {
	return fmt.Appendf(nil, header+"// sha256:%x\n\n%s", crdName, sha256.Sum256(body), body)
}

// recordedChecksum is the checksum that text has if it is as an import of the CRD wrote it: sealing its body afresh
// then gives the same text. It is empty for a text that no import of the CRD wrote.
func recordedChecksum(crdName string, text []byte) string {
	if !isFrom(crdName, text) {
		return ""
	}
	_, body, _ := bytes.Cut(text, []byte("\n\n"))
	return seal.Checksum(sealed(crdName, body))
}

func isFrom(crdName string, text []byte) bool {
	return bytes.HasPrefix(text, fmt.Appendf(nil, header, crdName))
}
