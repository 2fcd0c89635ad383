package client

import (
	"errors"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"fleetgen/internal/base/child"
)

var errNoCredentials = errors.New("the credential plugin has not answered")

// limitPlugin has client-go start the plugin within limits, and returns what undoes that in its messages.
// A plugin that is not installed is left as it is, for client-go to give the kubeconfig's advice.
func limitPlugin(config *rest.Config, timeout time.Duration) *strings.Replacer {
	plugin := *config.ExecProvider
	// The request gives up first, and says why. A plugin may open a browser, which must stay.
	limits := child.Limits{Time: timeout + time.Second, Output: 1 << 20, KeepDaemons: true}
	args, err := child.Wrap(limits, slices.Concat([]string{plugin.Command}, plugin.Args))
	if err != nil {
		return strings.NewReplacer()
	}
	names := strings.NewReplacer("executable "+args[0], "executable "+plugin.Command)
	plugin.Command = args[0]
	plugin.Args = args[1:]
	config.ExecProvider = &plugin
	return names
}

// exchange ends with the request's context even while client-go waits for a credential plugin,
// which it does without limit.
func (c *Client) exchange(request *http.Request) (*http.Response, error) {
	if c.plugin == nil {
		return c.http.Do(request)
	}
	var hasCredentials atomic.Bool
	trace := &httptrace.ClientTrace{GetConn: func(string) { hasCredentials.Store(true) }}
	ctx := httptrace.WithClientTrace(request.Context(), trace)
	type outcome struct {
		response *http.Response
		err      error
	}
	done := make(chan outcome, 1)
	go func() {
		response, err := c.http.Do(request.WithContext(ctx)) //nolint:bodyclose // by the caller, or by the end of ctx
		done <- outcome{response, err}
	}()
	select {
	case result := <-done:
		return result.response, result.err
	case <-ctx.Done():
		if !hasCredentials.Load() {
			return nil, errNoCredentials
		}
		return nil, ctx.Err()
	}
}
