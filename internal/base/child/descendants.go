package child

import (
	"os"
	"slices"
	"syscall"
	"time"
)

const (
	// killTimeout gives up on a process that cannot be killed, such as another user's.
	killTimeout = 2 * time.Second
	// Listing processes costs far more than reading their memory, so it is done less often.
	listInterval = 200 * time.Millisecond
	// fastestGrowth, in bytes a nanosecond, is above the rate at which a kernel hands out memory.
	fastestGrowth = 8
)

// Descendants lists the processes below this one, parents first.
func Descendants() []int {
	childrenOf := processTree()
	found := slices.Clone(childrenOf(os.Getpid()))
	for i := 0; i < len(found); i++ {
		found = append(found, childrenOf(found[i])...)
	}
	return found
}

// EndAll kills and reaps every process below this one. It is for a process that is about to exit.
func EndAll() {
	adoptOrphans()
	endDescendants(0)
}

// endDescendants reaps them too, for a container may have no init that would.
func endDescendants(grace time.Duration) {
	if grace > 0 {
		asked := Descendants()
		signalAll(asked, syscall.SIGTERM)
		// Where orphans are not adopted, those that ignore the signal drop out of sight when their parent obeys it.
		if !adoptsOrphans {
			time.Sleep(grace)
			signalAll(asked, syscall.SIGKILL)
		}
	}
	for start := time.Now(); time.Since(start) < grace+killTimeout; time.Sleep(time.Millisecond) {
		if !reap() {
			return
		}
		if time.Since(start) >= grace {
			signalAll(Descendants(), syscall.SIGKILL)
		}
	}
}

func signalAll(pids []int, signal syscall.Signal) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, signal) // it may have just ended
	}
}

// reap collects the children that have ended, and reports whether any are left.
func reap() (left bool) {
	for {
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if pid <= 0 {
			return err == nil
		}
	}
}

// memoryGauge measures the descendants. RLIMIT_DATA would not do: macOS ignores it, Go programs need
// far more of it than they use, and Linux lets one mapping of any size into space that was reserved before.
type memoryGauge struct {
	pids      []int
	listed    time.Time
	safeUntil time.Time
}

// passes reports whether a descendant holds more than limit bytes. It does not look while none can have got there.
func (g *memoryGauge) passes(limit int64) bool {
	if time.Now().Before(g.safeUntil) {
		return false
	}
	room := limit - g.largest()
	g.safeUntil = time.Now().Add(min(time.Duration(room/fastestGrowth), listInterval))
	return room < 0
}

func (g *memoryGauge) largest() (bytes int64) {
	if time.Since(g.listed) > listInterval {
		g.pids = Descendants()
		g.listed = time.Now()
	}
	for _, pid := range g.pids {
		bytes = max(bytes, memoryOf(pid))
	}
	return bytes
}
