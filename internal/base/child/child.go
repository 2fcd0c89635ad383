// Package child runs other programs within limits, and ends them with this one.
//
// Each program is started by a launcher: a copy of this program that stays its parent and watches it.
// The launcher outlives a SIGKILL of its caller, and then ends the program with all its descendants.
// It changes no process group, so a program can still prompt on the terminal.
package child

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	maxStderr = 1 << 20
	// waitDelay is how long a launcher may take to end its program, and a daemon may keep standard error open.
	waitDelay = 5 * time.Second
)

// Limits bounds a program. A zero field sets no limit.
type Limits struct {
	Time   time.Duration
	Memory int64 // bytes, for each of its processes
	Output int64 // bytes of standard output
	// KeepDaemons spares what the program leaves running when it ends by itself, such as a credential cache.
	KeepDaemons bool
}

// The errors for a program that was ended at a limit. Its launcher prints their text on standard error too.
var (
	ErrTime   = errors.New("it was ended at its time limit")
	ErrMemory = errors.New("it was ended at its memory limit")
	ErrOutput = errors.New("it was ended at its output limit")
)

// Command is a program to run, and how.
type Command struct {
	Args   []string // a path or a name on PATH, then the arguments
	Dir    string
	Env    []string // nil for this program's
	Stdin  io.Reader
	Limits Limits
}

// Wrap returns the arguments that run a program within limits, for a library that starts it in this process.
// More arguments may be appended.
func Wrap(limits Limits, args []string) ([]string, error) {
	path, err := exec.LookPath(args[0])
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find this program to start %s: %w", args[0], err)
	}
	encoded, err := json.Marshal(order{Caller: os.Getpid(), Limits: limits})
	if err != nil {
		return nil, err
	}
	return slices.Concat([]string{self, launcherFlag, string(encoded), path}, args[1:]), nil
}

// Prepare returns the command unstarted, for a caller that talks to the program while it runs.
func (c Command) Prepare(ctx context.Context) (*exec.Cmd, error) {
	args, err := Wrap(c.Limits, c.Args)
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir = c.Dir
	command.Env = c.Env
	command.Stdin = c.Stdin
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = waitDelay
	return command, nil
}

// Run returns what the program printed; of standard error, only the start.
// The error is an [exec.ExitError] only if the program ran and failed.
func (c Command) Run(ctx context.Context) (stdout []byte, stderr string, err error) {
	command, err := c.Prepare(ctx)
	if err != nil {
		return nil, "", err
	}
	var said head
	command.Stderr = &said
	// Read to its end here, since WaitDelay could cut a copy short on a busy machine.
	pipe, err := command.StdoutPipe()
	if err != nil {
		return nil, "", err
	}
	if err := command.Start(); err != nil {
		return nil, "", err
	}
	stdout, readErr := io.ReadAll(pipe)
	err = command.Wait()
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return stdout, string(said), readErr
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	}
	switch command.ProcessState.ExitCode() {
	case exitTime:
		return nil, "", fmt.Errorf("%w of %s", ErrTime, c.Limits.Time)
	case exitMemory:
		return nil, "", ErrMemory
	case exitOutput:
		return nil, "", ErrOutput
	case exitLauncher:
		return nil, "", errors.New(strings.TrimSpace(string(said)))
	}
	return stdout, string(said), err
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	*h = append(*h, data[:min(len(data), maxStderr-len(*h))]...)
	return len(data), nil
}
