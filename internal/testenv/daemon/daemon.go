// Package daemon runs a server program that ends with the test, at the latest.
package daemon

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

const logTailLines = 20

// Process is a program that was started.
type Process struct {
	command *exec.Cmd
	log     string
	exited  chan struct{}
	waitErr error
}

// Start starts a command, with its log in its directory.
func Start(command *exec.Cmd) (*Process, error) {
	p := &Process{
		command: command,
		log:     filepath.Join(command.Dir, filepath.Base(command.Path)+".log"),
		exited:  make(chan struct{}),
	}
	log, err := os.Create(p.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	dieWithParent(command.SysProcAttr)
	started := make(chan error)
	go func() {
		// To Linux the parent is this thread, so it has to outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		started <- p.command.Start()
		p.waitErr = p.command.Wait()
	}()
	return p, <-started
}

// Kill skips the graceful shutdown, which takes seconds to save data that is about to be deleted.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // It may have exited already.
	<-p.exited
}

// ExitError is nil while the program runs.
func (p *Process) ExitError() error {
	select {
	case <-p.exited:
		return p.Failure("exited", p.waitErr)
	default:
		return nil
	}
}

// Failure is an error that quotes the end of the log.
func (p *Process) Failure(what string, cause error) error {
	log, err := os.ReadFile(p.log)
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	tail := strings.Join(lines[max(0, len(lines)-logTailLines):], "\n")
	return errors.Join(fmt.Errorf("%s %s; its log ends:\n%s", filepath.Base(p.command.Path), what, tail), cause, err)
}
