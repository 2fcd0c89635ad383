package child

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

// launcherFlag, as the first argument, makes a copy of this program a launcher. An order and the command follow.
const launcherFlag = "--fleetgen-launcher"

// gracePeriod lies between SIGTERM and SIGKILL. In it git removes its locks, and a prompt restores the terminal.
const gracePeriod = 500 * time.Millisecond

type order struct {
	Caller int // the PID with which the program must end
	Limits Limits
}

// A launcher exits with its program's code, or with one of these.
const (
	exitTime = 201 + iota
	exitMemory
	exitOutput
	exitLauncher        // it could not start the program, or pass on its output
	exitAmbiguous       // the program's own code is one of the above
	exitSignal    = 128 // plus the signal's number, as in a shell
)

// A launcher starts from init, so that every program and test that links this package can serve as one.
// It also keeps the launcher on the main thread, to which Linux ties the program's life.
//
//nolint:gochecknoinits // see above
func init() {
	if len(os.Args) > 3 && os.Args[1] == launcherFlag {
		syscall.Exit(launch(os.Args[2], os.Args[3:]))
	}
}

func launch(encoded string, args []string) (exitCode int) {
	l := launcher{name: filepath.Base(args[0])}
	if err := json.Unmarshal([]byte(encoded), &l.order); err != nil {
		return l.fail(exitLauncher, err)
	}
	l.signals = make(chan os.Signal, 1)
	for _, ending := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGPIPE} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(l.signals, ending)
		}
	}
	adoptOrphans()
	if err := l.start(args); err != nil {
		return l.fail(exitLauncher, err)
	}
	exitCode, finished := l.watch()
	if !finished {
		endDescendants(gracePeriod)
	}
	return exitCode
}

type launcher struct {
	order
	name    string
	signals chan os.Signal
	exited  chan int   // gives the program's exit code; nil after that
	copied  chan error // gives the outcome of passing on its output; nil after that, or if it needs no limit
}

func (l *launcher) start(args []string) error {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin = os.Stdin
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	command.SysProcAttr = endWithParent()
	if limit := l.Limits.Output; limit > 0 {
		reader, writer, err := os.Pipe()
		if err != nil {
			return err
		}
		defer writer.Close()
		command.Stdout = writer
		copied := make(chan error, 1)
		go func() { copied <- copyOutput(reader, limit) }()
		l.copied = copied
	}
	if err := command.Start(); err != nil {
		return err
	}
	exited := make(chan int, 1)
	go func() {
		_ = command.Wait() // the state says it all
		exited <- exitCodeOf(command.ProcessState)
	}()
	l.exited = exited
	return nil
}

func copyOutput(from io.Reader, limit int64) error {
	copied, err := io.Copy(os.Stdout, io.LimitReader(from, limit+1))
	if copied > limit {
		return ErrOutput
	}
	return err
}

func exitCodeOf(state *os.ProcessState) int {
	if state == nil {
		return exitAmbiguous
	}
	if status, known := state.Sys().(syscall.WaitStatus); known && status.Signaled() {
		return exitSignal + int(status.Signal())
	}
	if code := state.ExitCode(); code < exitTime || code > exitLauncher {
		return code
	}
	return exitAmbiguous
}

// watch returns when the program has finished and its output is passed on, or when it has to be ended.
func (l *launcher) watch() (exitCode int, finished bool) {
	var overdue <-chan time.Time
	if l.Limits.Time > 0 {
		overdue = time.After(l.Limits.Time)
	}
	polls := time.Tick(pollInterval)
	var memory memoryGauge
	for l.exited != nil || l.copied != nil {
		select {
		case exitCode = <-l.exited:
			l.exited = nil
			if !l.Limits.KeepDaemons {
				endDescendants(0)
			}
		case err := <-l.copied:
			l.copied = nil
			if errors.Is(err, ErrOutput) {
				return l.fail(exitOutput, err), false
			} else if err != nil {
				return l.fail(exitLauncher, err), false
			}
		case <-overdue:
			return l.fail(exitTime, ErrTime), false
		case received := <-l.signals:
			number, _ := received.(syscall.Signal)
			return exitSignal + int(number), false
		case <-polls:
			if os.Getppid() != l.Caller {
				return exitSignal + int(syscall.SIGHUP), false
			}
			if l.Limits.Memory > 0 && memory.passes(l.Limits.Memory) {
				endDescendants(0) // it would go on growing during a grace period
				return l.fail(exitMemory, ErrMemory), false
			}
		}
	}
	return exitCode, true
}

func (l *launcher) fail(exitCode int, err error) int {
	fmt.Fprintf(os.Stderr, "%s: %v\n", l.name, err)
	return exitCode
}
