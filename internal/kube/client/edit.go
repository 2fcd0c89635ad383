package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	jsonpatch "github.com/evanphx/json-patch/v5"
)

// DryRunEdit returns what the server would store if an object were edited from one state to another.
// Unlike an apply, it can take away the fields of any manager.
func (c *Client) DryRunEdit(ctx context.Context, ref Ref, from, to Fields) (Fields, error) {
	var states [2][]byte
	for i, state := range []Fields{from, to} {
		var err error
		if states[i], err = json.Marshal(state); err != nil {
			return nil, fmt.Errorf("%s: %w", ref.ID(), err)
		}
	}
	patch, err := jsonpatch.CreateMergePatch(states[0], states[1])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.ID(), err)
	}
	query := url.Values{"dryRun": {"All"}, "fieldValidation": {"Strict"}}
	return c.send(ctx, ref, "dry-run", request{
		method: http.MethodPatch, query: query, contentType: "application/merge-patch+json", body: patch,
	})
}
