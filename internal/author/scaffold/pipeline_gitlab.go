package scaffold

import (
	"bytes"
	"regexp"
	"slices"

	"gopkg.in/yaml.v3"
)

// forMergeRequests matches a condition that holds only in a merge request pipeline, or an `||` branch of one.
var forMergeRequests = regexp.MustCompile(
	`==\s*["']merge_request_event["']|\$CI_MERGE_REQUEST_I?ID\s*($|&&|\|\||\)|!=\s*null)`)

// hasMergeRequestPipelines tells whether a .gitlab-ci.yml starts such pipelines itself. If it does not, a job of ours
// must not either: that pipeline would then gate the merge in place of the project's tests. So doubt means no.
func hasMergeRequestPipelines(text []byte) bool {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return false
		}
		if startsMergeRequestPipeline(&document) {
			return true
		}
	}
}

func startsMergeRequestPipeline(node *yaml.Node) bool {
	if node.Kind != yaml.MappingNode {
		return slices.ContainsFunc(node.Content, startsMergeRequestPipeline)
	}
	var condition, when string
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0].Value, pair[1]
		switch {
		case key == "if":
			condition = value.Value
		case key == "when":
			when = value.Value
		case key == "only" && namesMergeRequests(value), startsMergeRequestPipeline(value):
			return true
		}
	}
	return when != "never" && forMergeRequests.MatchString(condition)
}

func namesMergeRequests(node *yaml.Node) bool {
	return node.Value == "merge_requests" || slices.ContainsFunc(node.Content, namesMergeRequests)
}
