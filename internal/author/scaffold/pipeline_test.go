package scaffold

import "testing"

func TestHasMergeRequestPipelines(t *testing.T) {
	const event = `$CI_PIPELINE_SOURCE == "merge_request_event"`
	for text, want := range map[string]bool{
		"":                              false,
		"test: {script: make}":          false,
		"not: [yaml":                    false,
		"# if: " + event:                false,
		"a: {script: '" + event + "'}":  false,
		"a: {except: [merge_requests]}": false,
		"a: {rules: [{if: $CI_MERGE_REQUEST_IID == null}]}":                  false,
		`a: {rules: [{if: '$CI_PIPELINE_SOURCE != "merge_request_event"'}]}`: false,
		"workflow: {rules: [{if: '" + event + "', when: never}]}":            false,
		"workflow: {rules: [{if: '" + event + "'}]}":                         true,
		"spec: {}\n---\na: {rules: [{if: '" + event + "'}]}":                 true,
		"a: {rules: [{if: $CI_MERGE_REQUEST_IID}]}":                          true,
		"a: {only: [main, merge_requests]}":                                  true,
		"a: {only: {refs: [merge_requests]}}":                                true,
	} {
		if got := hasMergeRequestPipelines([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
