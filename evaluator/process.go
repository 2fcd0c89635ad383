package evaluator

import (
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/pkl/deps"
)

const (
	// Starting Pkl is no leaf's fault, so a short per-leaf timeout does not apply to it.
	minStartTimeout = 10 * time.Second
	quitTimeout     = time.Second
)

// process is the parent's handle on a worker and its Pkl. The worker ends with its input, and Pkl with the worker.
type process struct {
	command  *exec.Cmd
	requests *gob.Encoder
	events   chan event // closed when the worker's output ends
	stderr   *crashLog
	setup    setup
	saw      func([]deps.Observation)
	kill     func() // returns once both are gone

	renderChart func(request string) []byte

	begun   int    // how many modules Pkl has begun
	current string // the latest of them

	root      string   // of the present call
	kept      bool     // it has served an earlier call
	moved     bool     // the worker does not know yet that this is another call
	realRoots []string // those that Pkl has read by their real paths
	spent     bool     // Pkl remembers a chart or a failure, which need not hold in another call
}

func startProcess(ctx context.Context, setup setup, saw func([]deps.Observation)) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find this program to start a worker: %w", err)
	}
	p := &process{
		command: exec.Command(self),
		events:  make(chan event, 2*maxBatch),
		stderr:  newCrashLog(),
		setup:   setup,
		root:    setup.Root,
		saw:     saw,
	}
	p.command.Env = append(os.Environ(), roleVariable+"="+roleWorker)
	// Pkl evaluates any PklProject above its working directory, outside the sandbox.
	p.command.Dir = "/"
	// Ctrl-C is for the parent alone, which would take the worker's death for a crash.
	p.command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.command.Stderr = p.stderr
	p.command.WaitDelay = 2 * time.Second
	stdin, err := p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	p.requests = gob.NewEncoder(stdin)
	go p.receive(gob.NewDecoder(stdout))
	p.kill = sync.OnceFunc(func() {
		_ = stdin.Close()
		overdue := time.AfterFunc(quitTimeout, func() { _ = p.command.Process.Kill() })
		defer overdue.Stop()
		for range p.events { // until the worker has exited
		}
		// After a crash, this waits for Pkl's launcher too, which shares the worker's standard error.
		_ = p.command.Wait()
	})

	// An encoder keeps the buffer of its largest message, and Sources can hold a whole fleet. So this one is dropped.
	_ = gob.NewEncoder(stdin).Encode(setup) // a worker that is gone shows as the end of its events
	if _, err := p.next(ctx, max(setup.Limits.Timeout, minStartTimeout)); err != nil {
		p.kill()
		return nil, err
	}
	return p, nil
}

func (p *process) receive(decoder *gob.Decoder) {
	defer close(p.events)
	for {
		var received event
		if decoder.Decode(&received) != nil {
			return
		}
		p.events <- received
	}
}

// evaluate yields the batch's results. If the worker dies, the error is an *Error,
// and left holds the modules that have no result.
func (p *process) evaluate(ctx context.Context, batch []string, yield func(Result)) (left []string, err error) {
	left = slices.Clone(batch)
	p.current = batch[0]
	next := order{Batch: batch}
	if p.moved {
		next.Root, p.moved = p.root, false
	}
	_ = p.requests.Encode(next) // as in startProcess
	for len(left) > 0 {
		received, err := p.next(ctx, p.setup.Limits.Timeout)
		if err != nil {
			return left, err
		}
		if received.ChartRequest != "" { // Helm has a time limit of its own
			p.spent = true
			_ = p.requests.Encode(order{ChartReply: p.renderChart(received.ChartRequest)})
		}
		if received.RealPaths && !slices.Contains(p.realRoots, p.root) {
			p.realRoots = append(p.realRoots, p.root)
		}
		if received.Reloading {
			p.begun += modulesPerTemplate
		}
		if received.Started != "" {
			p.begun++
			p.current = received.Started
		}
		for _, result := range received.Results {
			done := slices.Index(left, result.Module)
			left = slices.Delete(left, done, done+1)
			p.spent = p.spent || result.Err != nil
			yield(result)
		}
		if len(left) > 0 && !slices.Contains(left, p.current) {
			p.current = left[0]
		}
	}
	return nil, nil
}

// next waits for an event, or says why none will come.
func (p *process) next(ctx context.Context, timeout time.Duration) (event, error) {
	select {
	case received, open := <-p.events:
		p.saw(received.Seen)
		switch {
		case !open:
			return event{}, p.stopAndExplain(nil)
		case received.Fatal != nil:
			return event{}, p.stopAndExplain(received.Fatal)
		}
		return received, nil
	case <-p.stderr.crashed:
		return event{}, p.stopAndExplain(nil)
	case <-time.After(timeout):
		message := fmt.Sprintf("no result after %s; is there an endless loop or recursion?", timeout)
		return event{}, &Error{Message: message, Guard: GuardTimeout}
	case <-ctx.Done():
		return event{}, ctx.Err()
	}
}

// stopAndExplain ends the worker and gives the best account of what went wrong.
func (p *process) stopAndExplain(reported *Error) *Error {
	p.kill()
	switch {
	case p.stderr.outOfMemory() || reported != nil && reported.Guard == GuardMemory:
		limit := byteCount(p.setup.Limits.Memory)
		return &Error{Message: "Pkl needed more than " + limit + " of memory", Guard: GuardMemory}
	case reported == nil:
		return &Error{Message: pklStopped, Detail: p.stderr.summary()}
	case reported.Message == pklStopped:
		reported.Detail = p.stderr.summary() + reported.Detail
	}
	return reported
}

const pklStopped = "Pkl stopped unexpectedly"

func byteCount(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
