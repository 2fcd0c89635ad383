package importcrd

import (
	"bytes"
	"crypto/sha256"
	"fmt"
)

// A module carries its own checksum, so that two branches that import CRDs share no file to conflict in.
const header = "// Code generated from the CRD %s by fleetgen. DO NOT EDIT.\n"

func seal(crdName string, body []byte) []byte {
	return fmt.Appendf(nil, header+"// sha256:%x\n\n%s", crdName, sha256.Sum256(body), body)
}

// isPristine reports whether text is what some import of the CRD wrote.
func isPristine(crdName string, text []byte) bool {
	_, body, _ := bytes.Cut(text, []byte("\n\n"))
	return bytes.Equal(text, seal(crdName, body))
}

func isFrom(crdName string, text []byte) bool {
	return bytes.HasPrefix(text, fmt.Appendf(nil, header, crdName))
}
