package evaluator

import (
	"bufio"
	"encoding/gob"
	"os"
	"runtime"
	"sync"

	"fleetgen/internal/base/child"
)

// ServeIfWorker returns at once in an ordinary process.
// In one that [Evaluate] started, it does the worker's job and exits.
func ServeIfWorker() {
	if os.Getenv(roleVariable) == roleWorker {
		_ = os.Unsetenv(roleVariable) // Pkl gets this environment
		serve()
	}
}

func serve() {
	// The goroutines here take turns with Pkl. More threads would only wake each other, on cores that Pkl needs.
	runtime.GOMAXPROCS(1)
	input := bufio.NewReader(os.Stdin) // two decoders share it: the setup is a stream of its own
	requests, encoder := gob.NewDecoder(input), gob.NewEncoder(os.Stdout)
	var sending sync.Mutex
	send := func(e event) {
		sending.Lock()
		defer sending.Unlock()
		if encoder.Encode(e) != nil {
			quit()
		}
	}

	var received setup
	if gob.NewDecoder(input).Decode(&received) != nil {
		quit()
	}
	batches, replies := make(chan order, 1), make(chan []byte, 1)
	// Reading goes on during an evaluation: the end of the input is the order to quit.
	go func() {
		for {
			var next order
			switch {
			case requests.Decode(&next) != nil:
				quit()
			case len(next.Batch) > 0:
				batches <- next
			default:
				replies <- next.ChartReply
			}
		}
	}()

	journal := newJournal(send)
	session, fatal := openSession(received, journal, chartReader{send: send, replies: replies})
	if fatal == nil {
		send(event{Ready: true})
		demoteCompiler()
	}
	for fatal == nil {
		next := <-batches
		if next.Root != "" {
			send(event{Reloading: !session.files.moveTo(next.Root)})
		}
		fatal = session.evaluate(next.Batch)
	}
	journal.report(event{Fatal: fatal})
	select {} // until the parent has read that, and ends the input
}

// quit ends the worker and its Pkl. Closing pkl-go instead can hang or panic.
func quit() {
	child.EndAll()
	os.Exit(0)
}
