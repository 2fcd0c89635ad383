package child

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// stubborn starts a grandchild that leaves its parent and its session, ignores SIGTERM, and writes its PID to $0.
const stubborn = `(setsid sh -c 'trap "" TERM; echo $$ >"$0"; exec sleep 600' "$0" >/dev/null 2>&1 &)
	until [ -s "$0" ]; do sleep 0.01; done; `

func shell(script string, args ...string) []string {
	return append([]string{"sh", "-c", script}, args...)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("gave up waiting for %s", what)
			return
		}
	}
}

func pidIn(t *testing.T, file string) (pid int) {
	t.Helper()
	eventually(t, "a PID", func() bool {
		text, _ := os.ReadFile(file)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid > 0
	})
	return pid
}

func alive(pid int) bool { return syscall.Kill(pid, 0) == nil }

func TestPassesOnInputOutputAndExitCode(t *testing.T) {
	for script, want := range map[string]int{"exit 3": 3, "kill -KILL $$": 137, "exit 201": exitAmbiguous} {
		command := Command{Args: shell("cat; echo said >&2; " + script), Stdin: strings.NewReader("12345")}
		command.Limits.Output = 5
		stdout, stderr, err := command.Run(t.Context())
		exit, exited := errors.AsType[*exec.ExitError](err)
		if string(stdout) != "12345" || stderr != "said\n" || !exited || exit.ExitCode() != want {
			t.Errorf("%s: got %q, %q and %v", script, stdout, stderr, err)
		}
	}
	if _, _, err := (Command{Args: []string{"no-such-program"}}).Run(t.Context()); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestLimitsEndEveryDescendant(t *testing.T) {
	for _, test := range []struct {
		script string
		limits Limits
		want   error
	}{
		{"sleep 600", Limits{Time: 2 * time.Second, KeepDaemons: true}, ErrTime},
		{"yes", Limits{Output: 1 << 20, KeepDaemons: true}, ErrOutput},
		{"(x=$(yes | head -c 100000000); sleep 600; :)", Limits{Memory: 32 << 20, KeepDaemons: true}, ErrMemory},
		{"true", Limits{}, nil},
	} {
		t.Run(fmt.Sprint(test.want), func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "pid")
			_, _, err := Command{Args: shell(stubborn+test.script, file), Limits: test.limits}.Run(t.Context())
			if left := alive(pidIn(t, file)); !errors.Is(err, test.want) || left {
				t.Errorf("got %v; the grandchild is left: %v", err, left)
			}
		})
	}
}

func TestKeepsOnlyTheStartOfStandardError(t *testing.T) {
	_, stderr, err := Command{Args: shell("yes | head -c 3000000 >&2")}.Run(t.Context())
	if err != nil || len(stderr) != maxStderr {
		t.Errorf("got %d bytes and %v", len(stderr), err)
	}
}

func TestDaemonsMayStay(t *testing.T) {
	file := filepath.Join(t.TempDir(), "pid")
	_, _, err := Command{Args: shell(stubborn, file), Limits: Limits{KeepDaemons: true}}.Run(t.Context())
	if pid := pidIn(t, file); err != nil || pid == 0 || syscall.Kill(pid, syscall.SIGKILL) != nil {
		t.Errorf("the daemon is gone; error %v", err)
	}
}

func TestCancellingLetsTheProgramCleanUp(t *testing.T) {
	file := filepath.Join(t.TempDir(), "pid")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		pidIn(t, file)
		cancel()
	}()
	_, _, err := Command{Args: shell(`trap 'rm "$0"' TERM; echo $$ >"$0"; while :; do :; done`, file)}.Run(ctx)
	if _, statErr := os.Stat(file); !errors.Is(err, context.Canceled) || statErr == nil {
		t.Errorf("got %v; the file: %v", err, statErr)
	}
}

const callerVariable = "TEST_CALLER_ARGUMENT"

// caller is a copy of the test, in which callerVariable is set.
func caller(t *testing.T, argument string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), callerVariable+"="+argument)
	return command
}

func TestKillingTheCallerEndsEveryDescendant(t *testing.T) {
	if file := os.Getenv(callerVariable); file != "" {
		_, _, _ = Command{Args: shell(stubborn+"sleep 600", file), Limits: Limits{KeepDaemons: true}}.Run(t.Context())
		return
	}
	file := filepath.Join(t.TempDir(), "pid")
	command := caller(t, file)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	pid := pidIn(t, file)
	if scanned := scannedTree()(os.Getpid()); !slices.Contains(scanned, command.Process.Pid) {
		t.Errorf("a scan finds the children %v, without %d", scanned, command.Process.Pid)
	}
	_ = command.Process.Kill()
	_ = command.Wait()
	eventually(t, "the grandchild to end", func() bool { return !alive(pid) })
}

func TestProgramCanPromptOnTheTerminal(t *testing.T) {
	if want := os.Getenv(callerVariable); want != "" {
		prompt := Command{Args: shell(`read answer </dev/tty; printf %s "$answer"`), Limits: Limits{Time: time.Minute}}
		if answer, _, err := prompt.Run(t.Context()); string(answer) != want {
			t.Errorf("got %q and %v", answer, err)
		}
		return
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	must(err)
	defer keyboard.Close()
	must(unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(keyboard.Fd()), unix.TIOCGPTN)
	must(err)
	terminal, err := os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	must(err)
	defer terminal.Close()
	_, err = keyboard.WriteString("typed\n")
	must(err)

	command := caller(t, "typed")
	command.Stdin = terminal
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}
