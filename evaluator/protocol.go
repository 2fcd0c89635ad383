package evaluator

import "fleetgen/internal/pkl/deps"

// The parent and a worker exchange gobs over the worker's standard input and output:
// one setup, then orders. Events answer each batch.

// A copy of the program is a worker if roleVariable is set to roleWorker.
const (
	roleVariable = "FLEETGEN_EVALUATOR_ROLE"
	roleWorker   = "worker"
)

// setup is [Options], resolved.
type setup struct {
	Pkl        []string
	Root       string
	Project    string
	Properties map[string]string
	Sources    map[string]string
	AllowEnv   []string
	AllowHTTPS bool
	Facts      string
	Limits     Limits
	HTTP       httpSettings
	// AnnounceReads has modules say which computed reads they make.
	AnnounceReads bool
	HasCharts     bool
	// Varying, if set, is the directory from the root outside which modules are shared with other roots.
	Varying string

	// Only the parent needs these.
	chartState string
	pklVersion string
}

// order is a batch of module paths or, without any, the reply to an event's ChartRequest.
type order struct {
	Batch      []string
	Root       string // if set, the batch begins another call, on this root
	ChartReply []byte
}

// event has at most one field set, besides the first two.
type event struct {
	Seen      []deps.Observation // what Pkl has read since that was last told
	RealPaths bool               // it has done so without aliases

	Ready     bool   // Pkl has started and the project is loaded
	Started   string // Pkl has begun this module; the timeout counts from here
	Reloading bool   // Pkl must load the template anew for this root
	Results   []Result
	Fatal     *Error // the worker cannot go on

	ChartRequest string // Pkl waits for the reply
}
