package benchmark

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"fleetgen/internal/testenv/browser"
)

const pageFile = "report.html"

func reportTopic(size Size) topic {
	write := cold("report", "-o", pageFile)
	wrote := prints(fmt.Sprintf("%s: %d lea", pageFile, len(size.leaves())))
	open := func(ctx context.Context, w workspace) (page, error) { return openPage(ctx, w, size.Apps*size.Envs) }
	return topic{
		cases: []benchCase{{
			name: "report", scales: true,
			title: "`fleetgen report --no-cache`",
			timed: []command{write}, check: wrote, open: open,
		}, {
			name: "report-base", title: "`fleetgen report --no-cache --base HEAD` of an image bump on every leaf",
			edit:  edit{"fleet/*/fleet.pkl", "):2.", "):3."},
			timed: []command{append(write, "--base", "HEAD")}, check: wrote, open: open,
		}},
		targets: []target{
			ratioAtMost("report", "eval", 3),
			pageUnder("report", 3*megabyte),
			usableWithin("report", time.Second),
			ratio("report-base", "eval"),
			pageUnder("report-base", 3*megabyte),
			usableWithin("report-base", time.Second),
		},
	}
}

// page is what is measured of a report.
type page struct {
	bytes   int64
	opening time.Duration
}

// untilPainted gives the milliseconds from the start of the navigation until the frame after the one with the grid.
const untilPainted = `new Promise((resolve) => {
	const look = () => requestAnimationFrame(document.querySelector("a.cell") ? () => resolve(performance.now()) : look);
	look();
})`

// openPage opens the report in a new Chromium, and sees that the grid is there and answers a click.
func openPage(ctx context.Context, w workspace, cells int) (page, error) {
	file, err := os.Stat(w.path(pageFile))
	if err != nil {
		return page{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	ctx, stop, err := browser.Start(ctx)
	if err != nil {
		return page{}, err
	}
	defer stop()
	tab, err := browser.NewTab(ctx, w.path(pageFile))
	if err != nil {
		return page{}, err
	}
	defer tab.Close()
	if err := chromedp.Do(tab, chromedp.Navigate(tab.URL)); err != nil {
		return page{}, err
	}
	milliseconds, err := chromedp.Run(tab, chromedp.Evaluate[float64](untilPainted, chromedp.EvalAwaitPromise))
	if err != nil {
		return page{}, err
	}
	shown, err := chromedp.Run(tab, chromedp.Evaluate[int](`document.querySelectorAll("a.cell").length`))
	if err != nil {
		return page{}, err
	}
	more, err := chromedp.Run(tab, chromedp.Evaluate[bool](`document.querySelector("button:not([hidden])") !== null`))
	if err != nil {
		return page{}, err
	}
	if shown != cells && !more {
		return page{}, fmt.Errorf("the grid has %d cells, not %d", shown, cells)
	}
	err = chromedp.Do(tab, chromedp.Click(chromedp.CSS("a.cell")), chromedp.WaitVisible(chromedp.CSS(".trail")))
	if complaints := tab.Complaints(); len(complaints) > 0 {
		err = fmt.Errorf("in Chromium: %s", strings.Join(complaints, "; "))
	}
	return page{file.Size(), time.Duration(milliseconds * float64(time.Millisecond))}, err
}

func pageUnder(name string, limit int64) target {
	return func(results map[string]result) []string {
		if len(results[name].pages) == 0 {
			return nil
		}
		value := results[name].pages[0].bytes
		measured := fmt.Sprintf("%.2f MB", float64(value)/megabyte)
		return []string{name + ", the file", measured, "under " + megabytes(limit), verdict(value < limit)}
	}
}

func usableWithin(name string, limit time.Duration) target {
	figure := name + ", until usable in Chromium"
	return func(results map[string]result) []string {
		var openings result
		for _, each := range results[name].pages {
			openings.times = append(openings.times, each.opening)
		}
		return timeUnder(figure, limit)(map[string]result{figure: openings})
	}
}
