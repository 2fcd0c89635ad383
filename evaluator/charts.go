package evaluator

import (
	"context"
	"net/url"

	"fleetgen/internal/pkl/deps"
)

// Charts answers the template's requests for rendered Helm charts, in the calling process. Calls are concurrent.
// The form of requests and replies is a matter between it and the template.
type Charts interface {
	// Render answers the URI that is read. The reply tells of a failure too: Pkl would quote the URI in an error.
	Render(ctx context.Context, request string) []byte
	// State stands for all that replies depend on, besides their requests. Cached results last while it does.
	State(ctx context.Context) string
}

// chartReader passes requests to the parent, so that all workers share its renders. Pkl makes one at a time.
type chartReader struct {
	opaqueReader
	send    func(event)
	replies <-chan []byte
}

func (chartReader) Scheme() string { return deps.ChartScheme }

func (r chartReader) Read(address url.URL) ([]byte, error) {
	r.send(event{ChartRequest: address.String()})
	return <-r.replies, nil
}
