package benchmark

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	watchTimeout = 10 * time.Minute
	// idleInterval is how long a watch must do next to nothing before a save.
	idleInterval = 250 * time.Millisecond
)

// saves are made one after the other while a watch runs. Each renames what the one before has named.
type saves struct {
	file           string
	name           string // in the file, at the start
	untimed, timed int
}

// upTo is the edit that the first saves amount to.
func (s saves) upTo(count int) edit {
	if count == 0 {
		return edit{s.file, s.name, s.name}
	}
	return edit{s.file, s.name, fmt.Sprintf("SAVE_%d", count)}
}

// timeSaves times each save until the watch prints the new name in a diff.
func (w workspace) timeSaves(ctx context.Context, c benchCase, processes processes, into *result) (err error) {
	undo, err := c.watch.upTo(0).apply(w)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, undo()) }()

	ctx, stop := context.WithTimeout(ctx, watchTimeout)
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(w.run(ctx, c.dir, c.timed[0], writer)) }()
	defer func() {
		stop()
		_, _ = io.Copy(io.Discard, reader) // until the watch has ended
	}()
	lines := bufio.NewScanner(reader)
	if err := skipTo(lines, ": 0 written"); err != nil {
		return err
	}
	for i := range c.watch.untimed + c.watch.timed {
		if err := processes.waitUntilIdle(ctx); err != nil {
			return err
		}
		rename := edit{c.watch.file, c.watch.upTo(i).new, c.watch.upTo(i + 1).new}
		record := into
		if i < c.watch.untimed {
			record = &result{}
		}
		err := record.time(processes, func() error {
			if _, err := rename.apply(w); err != nil {
				return err
			}
			return skipTo(lines, rename.new)
		})
		if err != nil {
			return err
		}
		if err := skipTo(lines, ": 1 written"); err != nil {
			return err
		}
	}
	return nil
}

func skipTo(lines *bufio.Scanner, text string) error {
	for lines.Scan() {
		if strings.Contains(lines.Text(), text) {
			return nil
		}
	}
	return errors.Join(fmt.Errorf("the watch printed no %q", text), lines.Err())
}

func (p processes) waitUntilIdle(ctx context.Context) error {
	for {
		before := p.cpuTime()
		select {
		case <-ctx.Done():
			return fmt.Errorf("the watch never came to rest: %w", ctx.Err())
		case <-time.After(idleInterval):
		}
		if p.cpuTime()-before <= clockTick {
			return nil
		}
	}
}
