package evaluator

import (
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"

	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

// A reader is not told which module asks, and the cache must know. So a read whose target is computed says so first.

const requestScheme = "fleetgen-request"

// announceComputedReads wraps the argument of each such read in a function, on the same lines.
func announceComputedReads(source, module string) string {
	if !strings.Contains(source, "read") {
		return source
	}
	var edits []syntax.Edit
	for _, read := range syntax.References(source, syntax.Tokens(source)) {
		if read.Computed && !read.Module && read.End > read.Start {
			address := requestScheme + ":" + strconv.FormatBool(read.Glob) + "," + base64.StdEncoding.EncodeToString([]byte(module)) + ","
			announce := `((uri) -> if (uri is String && read("` + address + `" + uri.base64).text == "") uri else uri).apply(`
			edits = append(edits, syntax.Edit{Span: syntax.Span{Start: read.Start, End: read.End}, Before: announce, After: ")"})
		}
	}
	rewritten, err := syntax.Rewrite(source, edits)
	if err != nil { // arguments overlap only in a source that Pkl will reject
		return source
	}
	return rewritten
}

// requestListener hears those announcements.
type requestListener struct {
	opaqueReader
	journal *journal
}

func (requestListener) Scheme() string { return requestScheme }

func (l requestListener) Read(address url.URL) ([]byte, error) {
	glob, rest, _ := strings.Cut(address.Opaque, ",")
	module, target := decodePair(rest)
	l.journal.observe(deps.Observation{Path: module, Request: &deps.Request{Target: target, Glob: glob == "true"}})
	return []byte{}, nil
}

// decodePair reads two texts in Base64 with a comma between. Anything else is no address of ours, and matches nothing.
func decodePair(text string) (first, second string) {
	encodedFirst, encodedSecond, _ := strings.Cut(text, ",")
	one, _ := base64.StdEncoding.DecodeString(encodedFirst)
	two, _ := base64.StdEncoding.DecodeString(encodedSecond)
	return string(one), string(two)
}
