package benchmark

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	megabyte  = 1_000_000
	clockTick = 10 * time.Millisecond // the unit of CPU time in /proc
)

// Indexes into what statOf gives.
const (
	statFlags              = 6
	statUserTime           = 11
	statSystemTime         = 12
	statChildrenUserTime   = 13
	statChildrenSystemTime = 14
)

// memory is peak resident bytes.
type memory struct {
	largest  int64 // of any one process
	together int64 // of all processes at one moment
}

// processes are those that start below this one from some moment on. Their figures are zero without /proc.
// What wait(2) gives will not do: it misses a process that nobody waited for, and has no sum of memory.
type processes struct {
	earlier map[string]bool // such as the API server
}

func newProcesses() processes {
	earlier := map[string]bool{}
	for _, pid := range children("self") {
		earlier[pid] = true
	}
	return processes{earlier}
}

func (p processes) list() []string {
	found := slices.DeleteFunc(children("self"), func(pid string) bool { return p.earlier[pid] })
	for i := 0; i < len(found); i++ {
		found = append(found, children(found[i])...)
	}
	return found
}

// cpuTime is a clock that runs while any of the processes does, once for each core that they use.
// A process's time passes to its parent when that waits for it.
func (p processes) cpuTime() time.Duration {
	own := statOf("self")
	ticks := own[statChildrenUserTime] + own[statChildrenSystemTime]
	for _, pid := range p.list() {
		stat := statOf(pid)
		ticks += stat[statUserTime] + stat[statSystemTime] + stat[statChildrenUserTime] + stat[statChildrenSystemTime]
	}
	return time.Duration(ticks) * clockTick
}

// sampleMemory watches the processes until the returned function is called.
func (p processes) sampleMemory() (stop func() memory) {
	done := make(chan memory)
	go func() {
		var peak memory
		for start := time.Now(); ; {
			var together int64
			for _, pid := range p.list() {
				if !hasExeced(pid) {
					continue
				}
				status := procFile(pid, "status")
				peak.largest = max(peak.largest, kilobyteField(status, "VmHWM"))
				together += kilobyteField(status, "VmRSS")
			}
			peak.together = max(peak.together, together, peak.largest)
			// A long run is sampled less often, and so hardly slowed.
			interval := min(max(time.Since(start)/50, 10*time.Millisecond), 50*time.Millisecond)
			select {
			case done <- peak:
				return
			case <-time.After(interval):
			}
		}
	}()
	return func() memory { return <-done }
}

func children(pid string) (found []string) {
	threads, _ := os.ReadDir(filepath.Join("/proc", pid, "task"))
	for _, thread := range threads {
		found = append(found, strings.Fields(procFile(pid, "task", thread.Name(), "children"))...)
	}
	return found
}

// hasExeced is false between fork and exec, when a child still shows its parent's memory.
func hasExeced(pid string) bool {
	const forkedWithoutExec = 0x40 // PF_FORKNOEXEC
	return statOf(pid)[statFlags]&forkedWithoutExec == 0
}

// statOf gives the numbers that follow the program's name in a process's stat, or zeros if it is gone.
func statOf(pid string) (numbers [statChildrenSystemTime + 1]int64) {
	stat := procFile(pid, "stat")
	fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:])
	for i := range min(len(fields), len(numbers)) {
		numbers[i], _ = strconv.ParseInt(fields[i], 10, 64)
	}
	return numbers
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
