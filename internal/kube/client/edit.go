package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	jsonpatch "github.com/evanphx/json-patch/v5"
)

const mergePatch = "application/merge-patch+json"

// Validation says what the server does with a field that it does not know.
type Validation string

// The validations.
const (
	RefuseUnknown Validation = "Strict"
	DropUnknown   Validation = "Ignore"
)

func dryRun(validation Validation) url.Values {
	return url.Values{"dryRun": {"All"}, "fieldValidation": {string(validation)}}
}

// DryRunEdit returns what the server would store if an object were edited from one state to another.
// Unlike an apply, it can take away the fields of any manager.
func (c *Client) DryRunEdit(ctx context.Context, ref Ref, from, to Fields, validation Validation) (Fields, error) {
	states, err := encode(ref, from, to)
	if err != nil {
		return nil, err
	}
	patch, err := jsonpatch.CreateMergePatch(states[0], states[1])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.ID(), err)
	}
	return c.send(ctx, ref, "dry-run", request{
		method: http.MethodPatch, query: dryRun(validation), contentType: mergePatch, body: patch,
	})
}

// DryRunCreate returns what the server would store for a new object.
// If the name is taken and nothing else is wrong, the status is 409.
func (c *Client) DryRunCreate(ctx context.Context, ref Ref, object Fields, validation Validation) (Fields, error) {
	body, err := encode(ref, object)
	if err != nil {
		return nil, err
	}
	return c.send(ctx, ref, "dry-run", request{
		method: http.MethodPost, query: dryRun(validation), contentType: "application/json", body: body[0],
	})
}

func encode(ref Ref, states ...Fields) (encoded [][]byte, err error) {
	for _, state := range states {
		data, err := json.Marshal(state)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ref.ID(), err)
		}
		encoded = append(encoded, data)
	}
	return encoded, nil
}
