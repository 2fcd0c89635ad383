package evaluator

import (
	"bytes"
	"encoding/base64"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"unicode/utf8"

	"fleetgen/internal/pkl/deps"
)

const byteOrderMark = "\uFEFF"

// moduleReader serves `amends`, `extends` and `import`.
type moduleReader struct {
	*files
	sources  map[string]string
	announce bool
}

func (moduleReader) IsLocal() bool { return true }

func (r moduleReader) Read(address url.URL) (string, error) {
	path, err := r.alias.realModule(address.Path)
	if err != nil {
		return "", err
	}
	if text, replaced := r.sources[path]; replaced {
		return r.prepare(text, path), nil
	}
	// `amends "..."` probes every directory above, the ones outside the sandbox too.
	if _, err := os.Stat(path); deps.Absent(err) {
		r.journal.observe(deps.SawFile(path, nil, false))
		return "", errors.Join(errors.New(noSuchFile+path), r.alias.serve(path, nil, false))
	}
	source, err := r.read(path)
	if err == nil {
		err = r.alias.serve(path, source, true)
	}
	if err != nil {
		return "", err
	}
	if !utf8.Valid(source) || bytes.IndexByte(source[:min(len(source), 2)], 0) >= 0 {
		return "", r.refuse(&Error{
			Message: path + " is not UTF-8 text",
			Detail:  "Save it as UTF-8, not UTF-16 or a Windows code page.",
		})
	}
	source, marked := bytes.CutPrefix(source, []byte(byteOrderMark))
	if marked {
		r.journal.note(Message{
			Frame: Frame{File: path},
			Text:  "starts with a byte-order mark, which plain Pkl rejects; save it without one",
		})
	}
	return r.prepare(string(source), address.Path), nil
}

func (r moduleReader) prepare(text, module string) string {
	if r.announce {
		text = announceComputedReads(text, module)
	}
	return probeOptionalReads(text, module)
}

// resourceReader serves `read`. It never alters the bytes, so that plain Pkl renders the same.
type resourceReader struct {
	*files
	sources map[string]string
}

func (r resourceReader) Read(address url.URL) ([]byte, error) {
	path, err := r.alias.realData(address.Path)
	if err != nil {
		return nil, err
	}
	// A module that is read as data keeps its own text, so that a probe in it does not show in the output.
	if text, replaced := r.sources[path]; replaced && filepath.Ext(path) != ".pkl" {
		return []byte(text), nil
	}
	data, err := r.read(path)
	if err != nil {
		// The template tries a layer's own names for values files, which may be no more than "values/" or "/x.yaml".
		if info, statErr := os.Stat(path); deps.Absent(statErr) || statErr == nil && info.IsDir() {
			r.journal.excuse(err)
		}
		return nil, err
	}
	marks := windowsMarks(data)
	if marks == "" {
		return data, nil
	}
	warning := Message{
		Frame: Frame{File: path},
		Text:  "has " + marks + ", which read() keeps; save it as plain UTF-8 with LF line ends if that is not meant",
	}
	if extension := filepath.Ext(path); (extension == ".yaml" || extension == ".yml") && utf8.Valid(data) {
		// Parsing, as for Helm values, removes the marks.
		// They matter if they reach a manifest: escaped, as they are, or in a Secret.
		r.journal.noteIfRendered(warning, `\r\n`, `\ufeff`, "\r\n", byteOrderMark, base64.StdEncoding.EncodeToString(data))
	} else {
		r.journal.note(warning)
	}
	return data, nil
}

// windowsMarks names what a Windows editor or checkout may have added to a text file.
func windowsMarks(data []byte) string {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return "a UTF-16 byte-order mark"
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return ""
	}
	marked, crlf := bytes.HasPrefix(data, []byte(byteOrderMark)), bytes.Contains(data, []byte("\r\n"))
	switch {
	case marked && crlf:
		return "a byte-order mark and CRLF line ends"
	case marked:
		return "a byte-order mark"
	case crlf:
		return "CRLF line ends"
	}
	return ""
}
