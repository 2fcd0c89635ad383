package tmpl

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
)

// These limits hold for one call of the engine, such as rendering the whole template with one row.
// All but MaxTime count work, so that a set passes or fails alike on every machine.
const (
	// MaxOutput bounds the bytes that templates write, and a Go template's text.
	// Kubernetes stores no object of this size.
	MaxOutput = 4 << 20
	// MaxActions bounds the {{ }} in one Go template, and with them the recursion of its parser.
	MaxActions = 20_000
	// MaxSteps bounds the words that loops and named templates evaluate. Slow functions count for many.
	MaxSteps = 1_000_000
	// MaxValue bounds the size in bytes of a function's arguments, and of its result.
	MaxValue = 8 << 20
	// MaxData bounds the sum of those sizes over all calls.
	MaxData = 256 << 20
	// MaxDepth bounds the nesting of data, of actions, and of templates that call each other.
	MaxDepth = 100
	// MaxTime stops slow work that the counts miss.
	MaxTime = 10 * time.Second
)

// These limits hold for a whole set, whose many rows could each stay just within the limits above.
const (
	MaxSetOutput = 256 << 20
	MaxSetSteps  = 50_000_000
)

// ErrRunaway is the cause of every error that a limit raises.
var ErrRunaway = errors.New("runaway template")

func runaway(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRunaway, fmt.Sprintf(format, args...))
}

// totals is what all calls of one engine have spent.
type totals struct{ output, steps atomic.Int64 }

// budget is what one call of the engine has spent.
type budget struct {
	output, steps, data int
	started             time.Time
	total               *totals
}

func (e *Engine) newBudget() *budget { return &budget{started: time.Now(), total: &e.total} }

func (b *budget) step(count int) error {
	b.steps += count
	switch {
	case b.steps > MaxSteps:
		return runaway("it takes more than the limit of %d steps", MaxSteps)
	case b.total.steps.Add(int64(count)) > MaxSetSteps:
		return runaway("all rows together take more than the limit of %d steps", MaxSetSteps)
	case time.Since(b.started) > MaxTime:
		return runaway("it takes longer than the limit of %s", MaxTime)
	}
	return nil
}

// handle accounts for data that a function reads or returns.
func (b *budget) handle(value any) (size int, err error) {
	size, err = sizeOf(value)
	if err != nil {
		return 0, err
	}
	b.data += size
	if b.data > MaxData {
		return 0, runaway("its functions handle more than the limit of %d MiB", MaxData>>20)
	}
	const bytesPerStep = 256
	b.total.steps.Add(int64(size / bytesPerStep))
	return size, nil
}

func (b *budget) write(size int) error {
	b.output += size
	switch {
	case b.output > MaxOutput:
		return runaway("it writes more than the limit of %d MiB", MaxOutput>>20)
	case b.total.output.Add(int64(size)) > MaxSetOutput:
		return runaway("all rows together write more than the limit of %d MiB", MaxSetOutput>>20)
	}
	return nil
}

// output collects rendered text. Its first error stays.
type output struct {
	text  strings.Builder
	spent *budget
	err   error
}

func (o *output) add(text string) {
	if o.err == nil {
		o.err = o.spent.write(len(text))
	}
	if o.err == nil {
		o.text.WriteString(text)
	}
}

func (o *output) Write(data []byte) (int, error) {
	o.add(string(data))
	return len(data), o.err
}
