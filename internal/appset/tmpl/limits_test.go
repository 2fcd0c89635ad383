package tmpl

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"text/template"
)

func TestRunawaysAreRefused(t *testing.T) {
	const (
		large = `{{ $s := repeat 100000 "a" }}`
		// The maps are small when they are put together, and grow afterwards.
		grown = `{{ $top := dict }}{{ $d := $top }}{{ range 60 }}{{ $n := dict }}{{ $_ := set $d "a" $n }}` +
			`{{ $_ = set $d "b" $n }}{{ $d = $n }}{{ end }}`
	)
	for want, texts := range map[string][]string{
		"steps": {
			`{{ range 1000000000000 }}{{ end }}`,
			`{{ $l := until 1000 }}{{ range $l }}{{ range $l }}{{ range $l }}{{ $x := 1 }}{{ $x = 2 }}` +
				`{{ end }}{{ end }}{{ end }}`,
			`{{ define "t" }}{{ if lt . 60 }}{{ template "t" (add1 .) }}{{ template "t" (add1 .) }}{{ end }}` +
				`{{ end }}{{ template "t" 0 }}`,
			`{{ $_ := uniq (until 100000) }}`,
			large + `{{ regexMatch (repeat 20 "a{1000}") $s }}`,
		},
		"call each other": {`{{ define "t" }}{{ template "t" }}{{ end }}{{ template "t" }}`},
		"writes more":     {large + `{{ range 100 }}{{ $s }}{{ end }}`},
		"handle more":     {large + `{{ range 10000 }}{{ $_ := trim $s }}{{ end }}`},
		"contains itself": {`{{ $d := dict }}{{ set $d "a" $d }}`, `{{ $d := dict }}{{ $_ := set $d "a" (list $d) }}`},
		"nested deeper":   {"{{ " + strings.Repeat("(", 200) + "1" + strings.Repeat(")", 200) + " }}"},
		"actions":         {strings.Repeat("{{if 1}}", MaxActions+1)},
		"larger than": {
			`{{ until 1000000000 }}`, `{{ until -1000000000 }}`,
			`{{ untilStep 0 1000000000 1 }}`, `{{ seq 1000000000 }}`, `{{ seq 1 2 1000000000 }}`,
			`{{ untilStep 9223372036854775800 9223372036854775807 100 }}`,
			`{{ repeat 1000000000000 "a" }}`, `{{ indent 1000000000 "a" }}`, `{{ nindent 1000000000 "a" }}`,
			`{{ randAlpha 1000000000 }}`, `{{ randBytes 1000000000 }}`,
			`{{ printf "%999999d" (until 10000) }}`, `{{ printf "%*d" 999999 (until 10000) }}`,
			large + `{{ printf (repeat 10000 "%[1]s") $s }}`,
			large + `{{ replace "" $s $s }}`, large + `{{ regexReplaceAll "a" $s $s }}`,
			large + `{{ wrapWith 1 $s $s }}`, large + `{{ join $s (until 10000) }}`,
			large + `{{ fromYaml (printf "a: &a %s\nb: [%s]" $s (repeat 90 "*a,")) }}`,
			`{{ $s := "ab" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}`,
			`{{ $l := list 1 }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}`,
			`{{ $s := repeat 1000 "1 " }}{{ $t := toDate "Jan" "Jan" }}{{ range 99 }}{{ $s = $t.Format $s }}` +
				`{{ $s = print $s $s }}{{ end }}`,
			grown + `{{ $top }}`, grown + `{{ eq $top $top }}`,
		},
	} {
		for _, text := range texts {
			if _, err := engine(
				t,
				goMode,
			).String(text, sampleRow()); !errors.Is(err, ErrRunaway) ||
				!strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", excerpt(text), err, want)
			}
		}
	}
}

func TestSlowFunctionsAreRefusedBeforeTheyRun(t *testing.T) {
	e := engine(t, goMode)
	for _, text := range []string{`{{ genPrivateKey "rsa" }}`, `{{ genCA "a" 1 }}`, `{{ bcrypt "a" }}`} {
		spent := e.newBudget()
		spent.steps = MaxSteps * 95 / 100
		if _, err := e.render(text, nil, spent, false); !errors.Is(err, ErrRunaway) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestOtherLimits(t *testing.T) {
	if _, err := engine(
		t,
		legacyMode,
	).String(strings.Repeat("{{a}}", 5000), Row{"a": strings.Repeat("a", 1000)}); !errors.Is(
		err,
		ErrRunaway,
	) {
		t.Errorf("legacy output: %v", err)
	}
	for want, spend := range map[string]func(*budget){
		"together take":  func(b *budget) { b.total.steps.Store(MaxSetSteps) },
		"together write": func(b *budget) { b.total.output.Store(MaxSetOutput) },
		"takes longer":   func(b *budget) { b.started = b.started.Add(-2 * MaxTime) },
	} {
		e := engine(t, goMode)
		spent := e.newBudget()
		spend(spent)
		if _, err := e.render("{{ 1 }}", nil, spent, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMergeOfSharedMapsEnds(t *testing.T) {
	const text = `{{ $m := dict }}{{ merge (dict "p" $m "q" $m) (dict "p" (dict "k" $m) "q" (dict "k" $m)) | toJson }}`
	if got, err := engine(t, goMode).String(text, nil); err != nil || got != `{"p":{"k":{}},"q":{"k":{}}}` {
		t.Errorf("got %s, %v", got, err)
	}
}

// FuzzInstrumenting checks that the meter changes no result.
func FuzzInstrumenting(f *testing.F) {
	for _, seed := range []string{
		`{{ range $i, $s := .path.segments }}{{ $i }}{{ break }}{{ else }}x{{ end }}`,
		`{{ $_ := set . "a" 1 }}{{ with .nobody }}{{ else with .a }}{{ ne . 2 }}{{ end }}{{ (.path).path }}`,
		`{{ define "a" }}{{ . }}{{ end }}{{ template "a" .name | quote }} {{- /* c */ -}} `,
	} {
		f.Add(seed)
	}
	all := functions()
	f.Fuzz(func(t *testing.T, text string) {
		e := engine(t, goMode)
		got, err := e.String(text, sampleRow())
		if errors.Is(err, ErrRunaway) || len(e.Unstable()) > 0 || strings.Contains(text, "erge") ||
			strings.Contains(text, "printf") {
			return // The plain engine may not end, or may differ between runs.
		}
		var want strings.Builder
		plain, wantErr := template.New("").Funcs(all).Parse(text)
		if wantErr == nil {
			wantErr = plain.Execute(&want, sampleRow())
		}
		if (err == nil) != (wantErr == nil) || err == nil && got != want.String() {
			t.Errorf("got %q, %v; want %q, %v", got, err, want.String(), wantErr)
		}
	})
}

func FuzzFormattedSize(f *testing.F) {
	for _, seed := range []string{"%9000d", "%[2]*[1]v", "%%%5.900f", "%[3]s%[3]s"} {
		f.Add(seed)
	}
	args := []any{[]int{1, 2, 3}, 5000, strings.Repeat("a", 1000)}
	f.Fuzz(func(t *testing.T, format string) {
		// Escaping and complaints about verbs grow only in proportion.
		if estimate := formattedSize(format, args); estimate <= MaxValue {
			if size := len(fmt.Sprintf(format, args...)); size > 6*int(estimate)+100*len(format)+6000 {
				t.Errorf("%q gives %d bytes, estimated at %.0f", format, size, estimate)
			}
		}
	})
}
