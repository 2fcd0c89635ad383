package benchmark

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"time"
)

// The colours are mid-tones, since a README may have a light or a dark background.
const (
	textColour = "#757d87"
	ownColour  = "#2f81f7"
	peerColour = "#8c959f"

	chartWidth, barsLeft, longestBar = 720, 250, 320.0
	barsTop, rowHeight, barHeight    = 36, 26, 16

	// outlier is how many times longer than the next a bar may be before it is cut.
	outlier = 4
)

type bar struct {
	name, label, colour string
	time                time.Duration
}

func chartedCases() []bar {
	return []bar{
		{name: "unchanged", label: "fleetgen, nothing changed", colour: ownColour},
		{name: "edited", label: "fleetgen, one leaf edited", colour: ownColour},
		{name: "eval", label: "fleetgen, no cache", colour: ownColour},
		{name: "pkl-stream", label: "pkl eval (writes no files)", colour: peerColour},
		{name: "cue", label: "cue export (writes no files)", colour: peerColour},
		{name: "kustomize", label: "kustomize build", colour: peerColour},
		{name: "pkl-files", label: "pkl eval -m", colour: peerColour},
	}
}

// Chart draws the medians as SVG. The error says why this run is not one to show.
func (r Report) Chart() (string, error) {
	leaves := len(FullSize().leaves())
	if r.size != FullSize() {
		return "", fmt.Errorf("it needs the full size of %d leaves", leaves)
	}
	bars := chartedCases()
	for i := range bars {
		measured := slices.IndexFunc(r.results, func(result result) bool { return result.name == bars[i].name })
		if measured < 0 {
			return "", fmt.Errorf("it needs the case %s", bars[i].name)
		}
		bars[i].time = r.results[measured].median()
	}
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(a.time, b.time) })
	title := fmt.Sprintf("Time to render %d leaves (%d objects); shorter is better", leaves, leaves*objectsPerLeaf)
	return draw(title, bars), nil
}

// draw puts sorted bars on a linear scale from zero. One that would flatten all others is cut, and says so.
func draw(title string, bars []bar) string {
	full, length := bars[len(bars)-1].time, longestBar
	if next := bars[len(bars)-2].time; full > outlier*next {
		full, length = next, longestBar-40
	}
	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="14" fill="%s">`,
		chartWidth, barsTop+len(bars)*rowHeight, textColour)
	add(`<title>%s</title>`, html.EscapeString(title))
	add(`<text x="%d" y="18" text-anchor="middle" font-weight="bold">%s</text>`, chartWidth/2, html.EscapeString(title))
	for i, bar := range bars {
		top := barsTop + i*rowHeight
		rect := func(from, width float64) {
			add(`<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`, barsLeft+from, top, width, barHeight, bar.colour)
		}
		end, figure := length*bar.time.Seconds()/full.Seconds(), seconds(bar.time)
		if bar.time > full {
			rect(0, longestBar-24)
			rect(longestBar-18, 6)
			rect(longestBar-6, 6)
			end, figure = longestBar, figure+" (bar cut)"
		} else {
			rect(0, end)
		}
		add(`<text x="%d" y="%d" text-anchor="end">%s</text>`, barsLeft-10, top+13, html.EscapeString(bar.label))
		add(`<text x="%.1f" y="%d">%s</text>`, barsLeft+end+8, top+13, figure)
	}
	add(`</svg>`)
	return svg.String()
}
