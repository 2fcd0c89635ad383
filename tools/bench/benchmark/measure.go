package benchmark

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"fleetgen/internal/base/parallel"
)

// measure runs a case once, checks its output, and adds the figures to its result.
func (w workspace) measure(ctx context.Context, c benchCase, want render, into *result) (err error) {
	if err := w.prepare(ctx, c); err != nil {
		return err
	}
	if len(c.prepare) > 0 {
		defer func() { err = errors.Join(err, w.keepOut(c.dir)) }()
	}
	undo, err := c.edit.apply(w)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, undo()) }()

	timed := w.timeCommands
	if c.watch != nil {
		timed = w.timeSaves
	}
	processes := newProcesses()
	// Sampling costs a little time, so only the first run pays for it.
	stopSampling := func() memory { return into.memory }
	if len(into.times) == 0 {
		stopSampling = processes.sampleMemory()
	}
	err = timed(ctx, c, processes, into)
	into.memory = stopSampling()
	if err != nil {
		return err
	}

	if err := c.check(ctx, w, want); err != nil || c.open == nil {
		return err
	}
	opened, err := c.open(ctx, w)
	into.pages = append(into.pages, opened)
	return err
}

// prepare gives a case an empty out/ and an empty cache, or else what its preparation leaves.
// All preparations of one fleet share an out/ and a cache, so that only the first renders the fleet.
// A timed command gets a copy of that cache, which therefore never learns the result of an edit.
func (w workspace) prepare(ctx context.Context, c benchCase) error {
	out := w.in(c.dir).path("out")
	if err := errors.Join(w.discard(out), w.discard(w.cache)); err != nil {
		return err
	}
	for _, dir := range c.outDirs {
		if err := os.MkdirAll(w.in(c.dir).path(dir), 0o755); err != nil {
			return err
		}
	}
	if len(c.prepare) == 0 {
		return nil
	}
	if err := moveIfExists(w.kept(c.dir, "out"), out); err != nil {
		return err
	}
	preparing := w.withKeptCache(c.dir)
	for _, step := range c.prepare {
		err := preparing.run(ctx, c.dir, step, nil)
		if err != nil && endedWith(c.exit, err) != nil {
			return err
		}
	}
	if slices.Contains(c.timed[0], "--no-cache") {
		return nil
	}
	return w.run(ctx, "", command{"cp", "-Rp", preparing.cache, w.cache}, nil)
}

// timeCommands leaves the output in out/ and stdoutFile.
func (w workspace) timeCommands(ctx context.Context, c benchCase, processes processes, into *result) error {
	stdout, err := os.Create(w.path(stdoutFile))
	if err != nil {
		return err
	}
	defer stdout.Close()
	return into.time(processes, func() error {
		return parallel.Each(ctx, len(c.timed), max(c.jobs, 1), func(i int) error {
			return endedWith(c.exit, w.run(ctx, c.dir, c.timed[i], stdout))
		})
	})
}

// time adds the time that work takes, and the CPU time that the processes use meanwhile.
func (r *result) time(processes processes, work func() error) error {
	cpuBefore := processes.cpuTime()
	start := time.Now()
	err := work()
	r.times = append(r.times, time.Since(start))
	r.cpuTimes = append(r.cpuTimes, processes.cpuTime()-cpuBefore)
	return err
}

// endedWith turns a command's outcome into an error unless its exit code was the expected one.
func endedWith(code int, outcome error) error {
	if exit, exited := errors.AsType[*exec.ExitError](outcome); exited && exit.ExitCode() == code {
		return nil
	} else if outcome == nil && code != 0 {
		return fmt.Errorf("exit code 0, not %d", code)
	}
	return outcome
}
