package expand

import (
	"errors"

	"fleetgen/internal/kube/manifest"
)

// firstDocument reads generator input as Argo CD does: the first document only, and the last of a repeated key.
func (r *run) firstDocument(name string, data []byte) (value manifest.Value, err error) {
	data, more := manifest.CutFirstDocument(data)
	documents, err := manifest.ReadDocuments(data)
	if strict, _ := errors.AsType[manifest.SyntaxError](err); strict.Fault == manifest.RepeatedKey {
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
