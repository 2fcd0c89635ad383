package expand

import (
	"bytes"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// firstDocument reads generator input as Argo CD does: the first document only, and the last of a repeated key.
func (r *run) firstDocument(name string, data []byte) (value manifest.Value, err error) {
	data, more := cutFirstDocument(data)
	documents, err := manifest.ReadDocuments(data)
	if strict := err; strict != nil && strings.Contains(strict.Error(), "already set") {
		if documents, err = manifest.ReadLeniently(data); err == nil {
			r.warn("%s: %v; the last one counts", name, strict)
		}
	}
	if more || len(documents) > 1 {
		r.warn("%s: only the first YAML document counts", name)
	}
	if len(documents) == 0 {
		return nil, err
	}
	return documents[0].Value, nil
}

// cutFirstDocument keeps an empty first document, and keeps a mistake in a later one from counting.
func cutFirstDocument(data []byte) (first []byte, more bool) {
	end, offset, started := -1, 0, false
	for line := range bytes.Lines(data) {
		content := bytes.TrimPrefix(line, []byte("\ufeff"))
		marker := bytes.HasPrefix(content, []byte("---")) || bytes.HasPrefix(content, []byte("..."))
		if marker = marker && (len(content) == 3 || content[3] <= ' '); marker {
			content = content[3:]
		}
		if marker && started && end < 0 {
			end = offset
		}
		content = bytes.TrimSpace(content)
		filled := len(content) > 0 && content[0] != '#' && line[0] != '%'
		if filled && end >= 0 {
			return data[:end], true
		}
		started = started || marker || filled
		offset += len(line)
	}
	return data, false
}
