package importyaml

import (
	"errors"
	"fmt"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// readDocuments lets the last of a repeated key win, as kubectl does, and returns the lines of such keys.
func readDocuments(data []byte) (documents []manifest.Document, repeats []int, err error) {
	documents, err = manifest.ReadDocuments(data)
	if !isRepeatedKey(err) {
		return documents, nil, err
	}
	documents, err = manifest.ReadLeniently(data)
	if err != nil {
		return nil, nil, err
	}
	for _, document := range documents {
		// The lenient reader passes over more than repeated keys.
		_, err := manifest.ReadDocuments(document.Text)
		fault, isFaulty := errors.AsType[manifest.SyntaxError](err)
		if !isFaulty {
			continue
		}
		fault.Line += document.Line - 1
		if fault.Fault != manifest.RepeatedKey {
			return nil, nil, fault
		}
		if key := secondIdentity(document.Text); key != nil {
			fault.Line = key.Line + document.Line - 1
			fault.Message = fmt.Sprintf("key %q is given twice; if another object starts here, put --- before it", key.Value)
			return nil, nil, fault
		}
		repeats = append(repeats, fault.Line)
	}
	return documents, repeats, nil
}

func isRepeatedKey(err error) bool {
	fault, isSyntax := errors.AsType[manifest.SyntaxError](err)
	return isSyntax && fault.Fault == manifest.RepeatedKey
}

// secondIdentity finds the sign of two objects in one document, of which the first would be lost.
func secondIdentity(text []byte) *yaml.Node {
	seen := map[string]bool{}
	for _, document := range manifest.ParseNodes(text) {
		for i := 0; i < len(document.Content); i += 2 {
			key := document.Content[i]
			if seen[key.Value] && (key.Value == "apiVersion" || key.Value == "kind" || key.Value == "metadata") {
				return key
			}
			seen[key.Value] = true
		}
	}
	return nil
}

func repeatWarnings(places []string) problem.List {
	if len(places) == 0 {
		return nil
	}
	documents := problem.Count(len(places), "document gives", "documents give")
	return problem.List{problem.In("", "%s a key twice: %s", documents, problem.Some(places, maxNamed)).
		WithHint("The last value counts, as it does for kubectl.")}
}
