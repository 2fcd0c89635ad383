package evaluator

import (
	"encoding/gob"
	"os"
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
	requests, encoder := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	var sending sync.Mutex
	send := func(e event) {
		sending.Lock()
		defer sending.Unlock()
		if encoder.Encode(e) != nil {
			quit()
		}
	}

	var received setup
	if requests.Decode(&received) != nil {
		quit()
	}
	batches := make(chan []string, 1)
	// Reading goes on during an evaluation: the end of the input is the order to quit.
	go func() {
		for {
			var batch []string
			if requests.Decode(&batch) != nil {
				quit()
			}
			batches <- batch
		}
	}()

	journal := newJournal(send)
	session, fatal := openSession(received, journal)
	if fatal == nil {
		send(event{Ready: true})
		demoteCompiler()
	}
	for fatal == nil {
		fatal = session.evaluate(<-batches)
	}
	journal.report(event{Fatal: fatal})
	select {} // until the parent has read that, and ends the input
}

// quit ends the worker and its Pkl. Closing pkl-go instead can hang or panic.
func quit() {
	child.EndAll()
	os.Exit(0)
}
