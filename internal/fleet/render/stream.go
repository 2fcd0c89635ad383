package render

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// WriteStream writes the manifests as one YAML stream that `kubectl apply` can take:
// Namespaces and CRDs, which other objects need, come first.
func (r *Render) WriteStream(w io.Writer) error {
	var foundations, others []File
	for _, leaf := range r.Leaves {
		for _, file := range leaf.Files {
			if slices.ContainsFunc(file.Objects, isFoundation) {
				foundations = append(foundations, file)
			} else if len(file.Objects) > 0 {
				others = append(others, file)
			}
		}
	}
	buffered := bufio.NewWriter(w) // keeps the first error for Flush
	for i, file := range slices.Concat(foundations, others) {
		if i > 0 {
			_, _ = buffered.WriteString("---\n")
		}
		_, _ = buffered.Write(file.Data)
		if !bytes.HasSuffix(file.Data, []byte("\n")) {
			_ = buffered.WriteByte('\n')
		}
	}
	return buffered.Flush()
}

func isFoundation(id manifest.ID) bool {
	return id.Group == "" && id.Kind == "Namespace" || argocd.IsCRD(id)
}
