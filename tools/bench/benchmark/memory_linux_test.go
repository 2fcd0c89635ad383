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

	stop := sampleDescendants()
	err := exec.CommandContext(t.Context(), "sh", "-c", hold+" & "+hold+"; wait").Run()
	peak := stop()
	if err != nil {
		t.Fatal(err)
	}
	if peak.largest < 40*megabyte || peak.largest > 70*megabyte || peak.together < 80*megabyte {
		t.Errorf("got %+v; want about 40 MB and 80 MB", peak)
	}
}
