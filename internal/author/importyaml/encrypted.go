package importyaml

import (
	"bytes"
	"strings"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// unfitEncryption refuses the SOPS files that cannot become one file in out/ for each object.
func unfitEncryption(file string, documents []manifest.Document) problem.List {
	const split = "Decrypt it, put each object into a file of its own, and encrypt those."
	macs := map[string]bool{}
	for _, document := range documents {
		mac := manifest.TextAt(document.Value, "sops", "mac")
		if mac == "" {
			continue
		}
		at := sourced{file: file, line: document.Line}
		object, _ := manifest.ObjectOf(document.Value)
		id := object.ID
		switch {
		case strings.Contains(manifest.TextAt(document.Value, "apiVersion")+id.Kind+id.Namespace+id.Name, "ENC["):
			return problem.List{at.problem("SOPS has encrypted the kind or the name of this object").
				WithHint("Encrypt only its values: sops --encrypt --encrypted-regex '^(data|stringData)$'")}
		case macs[mac], strings.HasSuffix(id.Kind, "List") && object.Fields["items"] != nil:
			return problem.List{at.problem("SOPS has encrypted several objects together, so none would open alone").
				WithHint(split)}
		}
		macs[mac] = true
	}
	for _, item := range manifest.Unwrap(documents) {
		if item.Text == nil && manifest.TextAt(item.Value, "sops", "mac") != "" {
			at := sourced{file: file, line: item.Line}
			return problem.List{at.problem("this SOPS object is an item of a List, so it cannot keep its text").
				WithHint("Import the file that SOPS wrote.")}
		}
	}
	return nil
}

// keepsEncryption is false if an object was a SOPS document, and rendered is not its text.
// Equal data is not enough, since the MAC depends on the order of the fields.
func keepsEncryption(source sourced, rendered []byte) bool {
	if !factor.IsEncrypted(source.Object) {
		return true
	}
	rendered = bytes.ReplaceAll(rendered, []byte("\r\n"), []byte("\n"))
	return bytes.Contains(rendered, bytes.TrimSpace(source.origin.Text))
}
