package outdir

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const (
	childOut      = "OUTDIR_TEST_OUT"
	childKillAt   = "OUTDIR_TEST_KILL_AT"
	childFileSize = "OUTDIR_TEST_FILE_SIZE"
)

func oldRender() []Unit {
	return []Unit{
		leaf(east, "same=1", "changed=1", "gone=1", "swap=1", "/moved=1"),
		leaf(shop, "a=1"),
		leaf("old/dev/north", "a=1"),
	}
}

func newRender() []Unit {
	return []Unit{leaf(east, "same=1", "changed="+strings.Repeat("2", 1<<20), "swap/a=2"), leaf(west, "a=2", "/moved=2")}
}

// TestMain lets the test binary act as a run that can be killed or starved.
func TestMain(m *testing.M) {
	if out := os.Getenv(childOut); out == "" {
		m.Run()
	} else if err := runAsChild(out); err != nil {
		fmt.Println(err)
		os.Exit(2)
	}
}

func runAsChild(out string) error {
	if size, err := strconv.ParseUint(os.Getenv(childFileSize), 10, 64); err == nil {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}); err != nil {
			return err
		}
	}
	killAt, _ := strconv.ParseInt(os.Getenv(childKillAt), 10, 64)
	var steps atomic.Int64
	_, err := run(out, Scope{}, newRender(), func() error {
		// The other workers carry on, so the signal may find them anywhere.
		if steps.Add(1) == killAt {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			time.Sleep(time.Minute)
		}
		return nil
	})
	return err
}

func child(t *testing.T, out, setting string, value int) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	command := exec.CommandContext(t.Context(), self)
	command.Env = append(os.Environ(), childOut+"="+out, setting+"="+strconv.Itoa(value), "GORACE=atexit_sleep_ms=0")
	return command
}

func rendered(t *testing.T, units []Unit) string {
	out := newOut(t)
	put(t, out, east+"/extra.yaml", "mine")
	render(t, out, Scope{}, units...)
	return out
}

func TestKilledAtEveryStep(t *testing.T) {
	before, after := snapshot(t, rendered(t, oldRender())), snapshot(t, rendered(t, newRender()))
	for step := 1; ; step++ {
		out := rendered(t, oldRender())
		command := child(t, out, childKillAt, step)
		output, err := command.CombinedOutput()
		if err == nil {
			equal(t, step > 20, true)
			return
		}
		if command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
			t.Fatalf("step %d: %v: %s", step, err, output)
		}
		found := snapshot(t, out)
		for name, content := range found {
			isFile := !strings.HasPrefix(name, indexFolder) && !strings.HasSuffix(name, "/")
			if isFile && (content == "" || content != before[name] && content != after[name]) {
				t.Fatalf("step %d: %s is torn", step, name)
			}
		}
		for name := range before {
			_, stays := after[name]
			if _, present := found[name]; stays && !present {
				t.Fatalf("step %d: %s is missing", step, name)
			}
		}
		// The next run either repeats the render, or follows a revert of the sources.
		units, want := newRender(), after
		if step%2 == 0 {
			units, want = oldRender(), before
		}
		for _, change := range render(t, out, Scope{}, units...).Changes {
			if change.Edited || change.Adopted {
				t.Fatalf("step %d: the index lost track of %s", step, change.Path)
			}
		}
		equal(t, snapshot(t, out), want)
	}
}

func TestOutOfSpace(t *testing.T) {
	for file, limit := range map[string]int{"an index": 10, "a manifest": 1 << 16} {
		t.Run(file, func(t *testing.T) {
			out := rendered(t, oldRender())
			before := snapshot(t, out)
			output, err := child(t, out, childFileSize, limit).CombinedOutput()
			wantError(
				t,
				fmt.Errorf("%w: %s", err, output),
				"exit status 2",
				"cannot write the file: file too large",
				"No manifest was changed",
			)
			equal(t, snapshot(t, out), before)
			render(t, out, Scope{}, newRender()...)
			equal(t, snapshot(t, out), snapshot(t, rendered(t, newRender())))
		})
	}
}
