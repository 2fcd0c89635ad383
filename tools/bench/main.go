// Command bench runs the benchmark and prints its tables as Markdown.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"fleetgen/tools/bench/benchmark"
)

func main() {
	if err := run(); err != nil {
		say(err.Error())
		os.Exit(2)
	}
}

func say(message string) {
	fmt.Fprintln(os.Stderr, "bench:", message)
}

func run() error {
	options := benchmark.Options{Size: benchmark.FullSize(), Progress: say}
	flag.IntVar(&options.Size.Apps, "apps", options.Size.Apps, "apps in the fleet")
	flag.IntVar(&options.Size.Envs, "envs", options.Size.Envs, "envs of each app")
	flag.IntVar(&options.Size.Clusters, "clusters", options.Size.Clusters, "clusters of each env")
	flag.IntVar(&options.Rounds, "rounds", 3, "timed runs of each case")
	known := strings.Join(append(benchmark.GroupNames(), benchmark.CaseNames()...), ",")
	flag.Func("cases", "run only these groups and cases, separated by commas: "+known, func(names string) error {
		options.Cases = append(options.Cases, strings.Split(names, ",")...)
		return nil
	})
	chart := flag.String("chart", "",
		"draw the times as SVG in this `file`, if the run is full-size and has every charted case")
	keep := flag.Bool("keep", false, "keep the fleets and the fleetgen binary, for profiling")
	flag.Parse()
	if flag.NArg() > 0 {
		return errors.New("takes only flags; see -help")
	}

	dir, err := os.MkdirTemp("", "fleetgen-bench-")
	if err != nil {
		return err
	}
	if *keep {
		defer say("kept " + dir)
	} else {
		defer os.RemoveAll(dir)
	}
	options.Dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	report, runErr := benchmark.Run(ctx, options)
	_, printErr := fmt.Print(report.Markdown())
	if err := errors.Join(runErr, printErr); err != nil || *chart == "" {
		return err
	}
	return writeChart(report, *chart)
}

func writeChart(report benchmark.Report, path string) error {
	svg, unfit := report.Chart()
	if unfit == nil {
		return os.WriteFile(path, []byte(svg), 0o644)
	}
	say(path + " is unchanged: " + unfit.Error())
	return nil
}
