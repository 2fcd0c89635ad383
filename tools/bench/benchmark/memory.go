package benchmark

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const megabyte = 1_000_000

// memory is peak resident bytes. It is zero where there is no /proc to read it from.
type memory struct {
	largest  int64 // of any one process
	together int64 // of all processes at one moment
}

// sampleDescendants watches every process that starts below this one until the returned function is called.
// The figure that wait(2) gives will not do: it has no sum, and starts from this process's own size.
func sampleDescendants() (stop func() memory) {
	done := make(chan memory)
	servers := descendants("self") // another case's, such as the API server
	go func() {
		var peak memory
		for {
			var together int64
			for _, pid := range descendants("self") {
				if slices.Contains(servers, pid) {
					continue
				}
				status := procFile(pid, "status")
				peak.largest = max(peak.largest, kilobyteField(status, "VmHWM"))
				together += kilobyteField(status, "VmRSS")
			}
			peak.together = max(peak.together, together, peak.largest)
			select {
			case done <- peak:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	return func() memory { return <-done }
}

func descendants(pid string) []string {
	var found []string
	threads, _ := os.ReadDir(filepath.Join("/proc", pid, "task"))
	for _, thread := range threads {
		for child := range strings.FieldsSeq(procFile(pid, "task", thread.Name(), "children")) {
			if hasExeced(child) {
				found = append(append(found, child), descendants(child)...)
			}
		}
	}
	return found
}

// hasExeced is false between fork and exec, when a child still shows its parent's memory.
func hasExeced(pid string) bool {
	const forkedWithoutExec = 0x40 // PF_FORKNOEXEC, in the ninth field of stat
	stat := procFile(pid, "stat")
	fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:])
	if len(fields) < 7 {
		return false
	}
	flags, err := strconv.ParseUint(fields[6], 10, 64)
	return err == nil && flags&forkedWithoutExec == 0
}

// procFile is empty for a process that has ended.
func procFile(path ...string) string {
	content, _ := os.ReadFile(filepath.Join("/proc", filepath.Join(path...)))
	return string(content)
}

// field returns the value of a "name: value" line.
func field(text, name string) string {
	for line := range strings.Lines(text) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func kilobyteField(text, name string) int64 {
	kilobytes, _ := strconv.ParseInt(strings.TrimSuffix(field(text, name), " kB"), 10, 64)
	return kilobytes << 10
}
