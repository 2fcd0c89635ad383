//go:build !linux

package child

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Each poll of memory starts ps. If that fails, the next poll tries again.
const pollInterval = 500 * time.Millisecond

const adoptsOrphans = false

// adoptOrphans has no counterpart on macOS.
func adoptOrphans() {}

// endWithParent has no counterpart on macOS.
func endWithParent() *syscall.SysProcAttr { return nil }

// processTree returns a function that lists the children of a process.
func processTree() func(pid int) []int {
	ps := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=")
	table, _ := ps.Output()
	children := map[int][]int{}
	for line := range strings.Lines(string(table)) {
		var pid, parent int
		if _, err := fmt.Sscan(line, &pid, &parent); err == nil && pid != ps.Process.Pid {
			children[parent] = append(children[parent], pid)
		}
	}
	return func(pid int) []int { return children[pid] }
}

func memoryOf(pid int) (bytes int64) {
	text, _ := exec.Command("/bin/ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	kibibytes, _ := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	return kibibytes << 10
}
