package benchmark

import (
	"os/exec"
	"testing"
)

func TestMemoryCountsEveryNewDescendant(t *testing.T) {
	// Each dd fills a 40 MB buffer, then holds it while it waits on a pipe that is never read.
	const hold = "dd if=/dev/zero bs=40000000 count=1 | sleep 1"
	earlier := exec.CommandContext(t.Context(), "dd", "if=/dev/zero", "bs=100000000", "count=1")
	output, _ := earlier.StdoutPipe()
	if err := earlier.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = output.Close(); _ = earlier.Wait() }()
	_, _ = output.Read(make([]byte, 1)) // its buffer is full

	stop := newProcesses().sampleMemory()
	err := exec.CommandContext(t.Context(), "sh", "-c", hold+" & "+hold+"; wait").Run()
	peak := stop()
	if err != nil {
		t.Fatal(err)
	}
	if peak.largest < 40*megabyte || peak.largest > 70*megabyte || peak.together < 80*megabyte {
		t.Errorf("got %+v; want about 40 MB and 80 MB", peak)
	}
}

func TestCPUTimeCountsWhatNobodyWaitsFor(t *testing.T) {
	if err := adoptOrphans(); err != nil {
		t.Fatal(err)
	}
	// The loop ends when its own stat shows 20 ticks of user time.
	const burn = `while read -r stat </proc/self/stat; set -- $stat; [ "${14}" -lt 20 ]; do :; done`
	for _, script := range []string{"(" + burn + "); true", "(" + burn + ") &"} {
		processes := newProcesses()
		before := processes.cpuTime()
		// Output returns once the orphan has closed the pipe too.
		if _, err := exec.CommandContext(t.Context(), "sh", "-c", script).Output(); err != nil {
			t.Fatal(err)
		}
		if got := processes.cpuTime() - before; got < 20*clockTick {
			t.Errorf("%s: got %v, want at least 20 ticks", script, got)
		}
	}
}
