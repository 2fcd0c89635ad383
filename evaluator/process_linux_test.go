package evaluator_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"fleetgen/evaluator"
)

const endless = `IntSeq(0, 1000000000000).fold(0, (sum, _) -> sum + 1).toString()`

// notingPID makes each Pkl server leave its PID, and returns a function that gives the latest.
func notingPID(t *testing.T, options *evaluator.Options) func() int {
	t.Helper()
	pidFile, wrapper := filepath.Join(options.Root, "pid"), filepath.Join(options.Root, "wrapper")
	script := fmt.Sprintf("#!/bin/sh\n[ \"$1\" = server ] && echo $$ > '%s'\nexec '%s' \"$@\"\n", pidFile, options.Pkl)
	if err := os.WriteFile(wrapper, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	options.Pkl = wrapper
	return func() int {
		text, _ := os.ReadFile(pidFile)
		pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
		return pid
	}
}

// runaway returns a project whose m.pkl never ends, and a function that waits for its Pkl's PID.
func runaway(t *testing.T) (evaluator.Options, func() int) {
	t.Helper()
	options := project(t, map[string]string{"m.pkl": rendering(`read("started").text + ` + endless), "started": ""})
	latest := notingPID(t, &options)
	return options, func() (pid int) {
		eventually(t, "Pkl to be busy", func() bool {
			pid = latest()
			ticks, _ := strconv.Atoi(statField(pid, 14))
			return ticks > 50
		})
		return pid
	}
}

// statField returns a field of /proc/PID/stat, numbered as in proc(5), or "" if the process is gone.
func statField(pid, number int) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if _, rest, found := strings.Cut(string(text), ") "); found {
		return strings.Fields(rest)[number-3]
	}
	return ""
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("gave up waiting for %s", what)
			return
		}
	}
}

func TestPklKilledMidRun(t *testing.T) {
	options, busyPkl := runaway(t)
	go func() {
		if pid := busyPkl(); pid > 0 {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}()
	results, err := evaluate(t.Context(), t, options, "m.pkl")
	if e := results["m.pkl"].Err; !errors.Is(err, evaluator.ErrAborted) || e == nil ||
		e.Message != "Pkl stopped unexpectedly" {
		t.Errorf("got %#v, error %v", e, err)
	}
}

// watched returns a project as eval --watch has it, and a function that gives its latest Pkl's PID.
func watched(t *testing.T, expression string) (evaluator.Options, func() int) {
	t.Helper()
	options := project(t, map[string]string{aliasedModule: rendering(expression)})
	options.Workers = &evaluator.Workers{Varying: "in/fleet", OneRoot: true}
	t.Cleanup(options.Workers.Close)
	latest := notingPID(t, &options)
	return options, latest
}

// A system that is short of memory picks an idle Pkl first.
func TestAKeptPklThatWasKilledIsReplaced(t *testing.T) {
	options, latest := watched(t, `"text"`)
	resultAndInputs(t, options)
	pid := latest()
	if pid <= 0 || syscall.Kill(pid, syscall.SIGKILL) != nil {
		t.Fatalf("no Pkl was kept: PID %d", pid)
	}
	eventually(t, "Pkl to end", func() bool { return statField(pid, 3) == "" })
	result, _ := resultAndInputs(t, options)
	wantText(t, result, "text")
}

func TestAPklThatCanServeNoLaterCallIsNotKept(t *testing.T) {
	options, latest := watched(t, `trace("needs real paths")`)
	resultAndInputs(t, options)
	if latest() <= 0 {
		t.Fatal("no Pkl was started")
	}
	eventually(t, "Pkl to end", func() bool { return statField(latest(), 3) == "" || statField(latest(), 3) == "Z" })
}

func TestCancellingLeavesNoProcess(t *testing.T) {
	options, busyPkl := runaway(t)
	ctx, cancel := context.WithCancel(t.Context())
	pid := make(chan int, 1)
	go func() { pid <- busyPkl(); cancel() }()
	results, err := evaluate(ctx, t, options, "m.pkl")
	if !errors.Is(err, context.Canceled) || len(results) > 0 {
		t.Errorf("got %v, error %v", results, err)
	}
	// A zombie has ended, and waits for init to notice.
	if state := statField(<-pid, 3); state != "" && state != "Z" {
		t.Errorf("Pkl is still there, in state %s", state)
	}
}

func TestKillingTheCallerEndsPkl(t *testing.T) {
	const rootVariable = "TEST_CALLER_ROOT"
	if root := os.Getenv(rootVariable); root != "" {
		_, _ = evaluate(t.Context(), t, evaluator.Options{Root: root, Pkl: filepath.Join(root, "wrapper")}, "m.pkl")
		return
	}
	for _, allAtOnce := range []bool{false, true} {
		options, busyPkl := runaway(t)
		caller := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		caller.Env = append(os.Environ(), rootVariable+"="+options.Root)
		if err := caller.Start(); err != nil {
			t.Fatal(err)
		}
		pid := busyPkl()
		launcher, _ := strconv.Atoi(statField(pid, 4))
		if worker, _ := strconv.Atoi(statField(launcher, 4)); allAtOnce && worker > 1 {
			_ = caller.Process.Signal(syscall.SIGSTOP)
			_ = syscall.Kill(worker, syscall.SIGSTOP)
			_ = syscall.Kill(launcher, syscall.SIGKILL)
			_ = syscall.Kill(worker, syscall.SIGKILL)
		}
		_ = caller.Process.Kill()
		_ = caller.Wait()
		eventually(t, "Pkl to end", func() bool { return statField(pid, 3) == "" || statField(pid, 3) == "Z" })
	}
}

func TestMemoryFilledByEarlierModulesBlamesNobody(t *testing.T) {
	files := map[string]string{}
	var names []string
	for i := range 12 {
		names = append(names, fmt.Sprintf("m%d.pkl", i))
		files[names[i]] = "ballast = \"x\".repeat(60_000_000)\n" + rendering(`ballast.take(1)`)
	}
	options := project(t, files)
	options.Limits.Memory = 500 << 20
	results, err := evaluate(t.Context(), t, options, names...)
	if err != nil {
		t.Error(err)
	}
	for _, name := range names {
		wantText(t, results[name], "x")
	}
}

// The string would fit in address space that Pkl has reserved, where RLIMIT_DATA does not stop it.
func TestOneLargeAllocationIsStopped(t *testing.T) {
	options := project(t, map[string]string{"m.pkl": rendering(`"a".repeat(2_000_000_000).take(1)`)})
	options.Limits.Memory = 256 << 20
	pidFile, wrapper := filepath.Join(options.Root, "pid"), filepath.Join(options.Root, "wrapper")
	script := fmt.Sprintf("#!/bin/sh\necho $$ > '%s'\nexec '%s' \"$@\"\n", pidFile, options.Pkl)
	if err := os.WriteFile(wrapper, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	options.Pkl = wrapper
	ctx, cancel := context.WithCancel(t.Context())
	peak := make(chan int)
	go func() {
		var pages int
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			text, _ := os.ReadFile(pidFile)
			pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
			resident, _ := strconv.Atoi(statField(pid, 24))
			pages = max(pages, resident)
		}
		peak <- pages * os.Getpagesize()
	}()
	results, _ := evaluate(ctx, t, options, "m.pkl")
	cancel()
	if e, reached := results["m.pkl"].Err, <-peak; e == nil || e.Guard != evaluator.GuardMemory || reached > 1<<30 {
		t.Errorf("got %#v after %d MiB", e, reached>>20)
	}
}
