package helm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fleetgen/internal/testenv"
)

func TestUsesChance(t *testing.T) {
	for template, want := range map[string]bool{
		`{{ keys .Values.a | join "," }}`:          true,
		`{{- range (.Values.a|keys) }}`:            true,
		`{{ .Values.a | values}}`:                  true,
		`{{ randInt 0 2 }}`:                        true,
		`{{ randNumeric 1 }}`:                      true,
		`{{ keys .Values.a | sortAlpha }}`:         false,
		`{{ randAlphaNum 16 }}`:                    false,
		`{{ .Values.keys }} keys {{ $values }}`:    false,
		`{{/* the keys of */}}{{ "two keys or" }}`: false,
	} {
		if got := usesChance([]byte(template)); got != want {
			t.Errorf("%s: got %v", template, got)
		}
	}
}

// luckyHelm puts a script before Helm that renders once, and repeats that output until the returned file is removed.
func luckyHelm(t *testing.T) (luck string) {
	dir := t.TempDir()
	script := "#!/bin/sh\nhelm='" + testenv.Program(t, "helm") + `'
[ "$1" = template ] && [ -e "$0.luck" ] || exec "$helm" "$@"
[ -s "$0.luck" ] || "$helm" "$@" >"$0.luck"
cat "$0.luck"
`
	luck = filepath.Join(dir, "helm.luck")
	must(t, os.WriteFile(filepath.Join(dir, "helm"), []byte(script), 0o700))
	must(t, os.WriteFile(luck, nil, 0o600))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return luck
}

const unsortedKeys = configMap + `data: {order: '{{ keys (dict "a" 1 "b" 1 "c" 1 "d" 1 "e" 1 "f" 1 "g" 1 "h" 1) }}'}`

func TestLuckyRunDoesNotHideUnsortedKeys(t *testing.T) {
	dir := repository(t, map[string]string{"web/Chart.yaml": chartYAML, "web/templates/a.yaml": unsortedKeys})
	app := application("app", "source: "+webSource)
	luck := luckyHelm(t)
	if got := findingsOf(t, dir, app); got != "" {
		t.Fatalf("the lucky run found %s", got)
	}
	must(t, os.Remove(luck))
	got := findingsOf(t, dir, app) + findingsOf(t, dir, app) // both are lucky once in 8^10 times
	if !strings.Contains(got, "renders data.order of ConfigMap/app-web differently") {
		t.Errorf("got %q", got)
	}
}

func TestHistory(t *testing.T) {
	t.Setenv("FLEETGEN_CACHE_DIR", t.TempDir())
	p := &program{cache: store(t)}
	dir := repository(t, map[string]string{"web/Chart.yaml": chartYAML, "web/templates/a.yaml": unsortedKeys})
	releases, err := renderSources(t, rendererOf(t, dir, true), webSource)
	must(t, err)
	current := func() history { return p.historyOf([32]byte{}, releases[0].inputs) }
	for range repeatsToTrust / repeatsPerRun {
		current().record(current().repeatsNeeded(true), false)
	}
	if got := current().repeatsNeeded(true); got != 0 {
		t.Errorf("%d repeats after all agreed", got)
	}
	current().record(1, true)
	current().record(repeatsToTrust, false)
	if got := current().repeatsNeeded(true); got != repeatsToTrust {
		t.Errorf("%d repeats after a difference", got)
	}
}

func TestShortTimeoutSparesDownloads(t *testing.T) {
	for timeout, want := range map[time.Duration]time.Duration{time.Second: 5 * time.Minute, time.Hour: time.Hour} {
		r := New(Options{Timeout: timeout})
		if pull, render := r.limitsOf("pull").Time, r.limitsOf("template").Time; pull != want || render != timeout {
			t.Errorf("with %s, a download gets %s and a render %s", timeout, pull, render)
		}
	}
}
