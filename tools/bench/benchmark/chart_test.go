package benchmark

import (
	"encoding/xml"
	"strings"
	"testing"
	"time"
)

// charted has 1, 2, 3... seconds for the charted cases, but for the last.
func charted(last time.Duration) Report {
	report := Report{size: FullSize()}
	for i, bar := range chartedCases() {
		report.results = append(
			report.results,
			result{name: bar.name, times: []time.Duration{time.Duration(i+1) * time.Second}},
		)
	}
	report.results[len(report.results)-1].times[0] = last
	return report
}

func TestChartIsToScale(t *testing.T) {
	for last, figure := range map[time.Duration]string{
		7 * time.Second:   ">7.00 s<",
		100 * time.Second: ">100.00 s (bar cut)<",
	} {
		text, err := charted(last).Chart()
		if err != nil {
			t.Fatal(err)
		}
		var svg struct {
			Bars []struct {
				Width float64 `xml:"width,attr"`
			} `xml:"rect"`
		}
		if err := xml.Unmarshal([]byte(text), &svg); err != nil || !strings.Contains(text, figure) {
			t.Fatalf("%v; want %s in:\n%s", err, figure, text)
		}
		for i, bar := range svg.Bars[:6] {
			if ratio := bar.Width / svg.Bars[0].Width / float64(i+1); ratio < 0.99 || ratio > 1.01 {
				t.Errorf("the bar of %d s is %.1f wide, and that of 1 s %.1f", i+1, bar.Width, svg.Bars[0].Width)
			}
		}
	}
}

func TestChartNeedsAWholeRun(t *testing.T) {
	small, partial := charted(time.Second), charted(time.Second)
	small.size.Apps--
	partial.results = partial.results[1:]
	for want, report := range map[string]Report{"full size": small, "the case unchanged": partial} {
		if _, err := report.Chart(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
