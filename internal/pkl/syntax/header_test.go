package syntax

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/base/files"

	"fleetgen/internal/testenv"
)

func write(t *testing.T, path, source string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, source string) (Header, error) {
	t.Helper()
	return ReadHeader(write(t, filepath.Join(t.TempDir(), "module.pkl"), source))
}

func TestHeaderAgreesWithPkl(t *testing.T) {
	lines := map[string]int{
		`amends "base.pkl"`:                                      1,
		`extends #"base.pkl"#`:                                   1,
		`amends "base\u{2e}pkl"`:                                 1,
		"#!/usr/bin/env pkl\namends\n\"base.pkl\"":               2,
		"// amends \"no\"\r\n/* /* \r\n*/ amends \"base.pkl\"":   3,
		"/// Doc\nopen module a.`b c`\nextends \"base.pkl\"":     3,
		"@Deprecated { message = \"}\" }\namends \"base.pkl\"":   2,
		"@Unlisted\nmodule a\n\namends \"base.pkl\"":             4,
		"// amends \"base.pkl\"\nx = 1":                          0,
		"x = #\"\"\"\namends \"base.pkl\"\n\"\"\"#":              0,
		"open class A\nclass B extends A":                        0,
		strings.Repeat("// long\n", 20000) + `amends "base.pkl"`: 20001,
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "base.pkl"), "open module base\ninherited = true")
	for source, line := range lines {
		module := write(t, filepath.Join(dir, "module.pkl"), source)
		header, err := ReadHeader(module)
		if found := header.Parent == "base.pkl"; err != nil || found != (line > 0) || found && header.Line != line {
			t.Errorf("%.60q: got %+v, %v", source, header, err)
		}
		out, err := exec.CommandContext(t.Context(), testenv.Program(t, "pkl"), "eval", module).CombinedOutput()
		if err != nil || strings.Contains(string(out), "inherited") != (line > 0) {
			t.Errorf("%.60q: Pkl says %s", source, out)
		}
	}
}

func TestHeaderAcrossTheFirstRead(t *testing.T) {
	const clause = "/* é */ module a amends \"...\"\nx = 1"
	for shift := range len(clause) {
		header, err := read(t, strings.Repeat("\n", firstRead-shift)+clause)
		if err != nil || header.Parent != "..." || header.Source != `/* é */ module a amends "..."` {
			t.Errorf("shift %d: got %+v, %v", shift, header, err)
		}
	}
}

func TestEncodings(t *testing.T) {
	header, err := read(t, "\uFEFFamends \"...\"\r\n")
	if want := (Header{Keyword: "amends", Parent: "...", Line: 1, Source: `amends "..."`}); err != nil || header != want {
		t.Errorf("got %+v, %v", header, err)
	}
	for _, source := range []string{"\xff\xfea\x00", "\xfe\xff\x00a", "a\x00m\x00", "\x00a\x00m"} {
		if _, err := read(t, source); !errors.Is(err, ErrUTF16) {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func TestBlank(t *testing.T) {
	for source, want := range map[string]bool{
		"": true, "\uFEFF\r\n": true, "// a\n": true, "module a": false, "/* open": false,
	} {
		if header, err := read(t, source); err != nil || header.Blank() != want {
			t.Errorf("%q: got %+v, %v", source, header, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	if _, err := read(t, "/*"+strings.Repeat(" ", maxHeaderSize)); !errors.Is(err, ErrLongHeader) {
		t.Errorf("got %v", err)
	}
	if _, err := ReadHeader(t.TempDir()); !errors.Is(err, files.ErrNotRegular) {
		t.Errorf("got %v", err)
	}
}
