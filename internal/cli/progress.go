package cli

import (
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	progressDelay    = 700 * time.Millisecond // a short run shows no bar
	progressInterval = 100 * time.Millisecond
)

// Progress draws a bar on a terminal. step may be called concurrently; finish removes the bar.
func (c *console) Progress(description string, total int) (step, finish func()) {
	if !c.interactive || total < 2 {
		return func() {}, func() {}
	}
	var done atomic.Int64
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		var bar *progressbar.ProgressBar
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-stop:
				if bar != nil {
					_ = bar.Clear()
				}
				return
			case <-time.After(wait):
			}
			if done.Load() == 0 { // leaves the line free for notices about getting Pkl
				continue
			}
			if bar == nil {
				bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(c.stderr),
					progressbar.OptionSetDescription(description),
					progressbar.OptionShowCount(), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
			}
			_ = bar.Set64(done.Load())
		}
	}()
	return func() { done.Add(1) }, func() { close(stop); <-stopped }
}
