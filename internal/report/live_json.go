package report

// These types are the contract in docs/drift.md.
type (
	jsonLive struct {
		Complete bool              `json:"complete"`
		Clusters []string          `json:"clusters"`
		Failures []jsonLiveFailure `json:"failures"`
		Findings []jsonLiveFinding `json:"findings"`
	}
	jsonLiveFailure struct {
		Cluster string `json:"cluster"`
		Message string `json:"message"`
	}
	jsonLiveFinding struct {
		Rule      string `json:"rule"`
		Leaf      string `json:"leaf"`
		File      string `json:"file"`
		Group     string `json:"group"`
		Kind      string `json:"kind"`
		Namespace string `json:"namespace"`
		Name      string `json:"name"`
		Message   string `json:"message"`
	}
)

func (l *Live) forJSON() *jsonLive {
	if l == nil {
		return nil
	}
	live := &jsonLive{
		Complete: len(l.Failures) == 0,
		Clusters: append([]string{}, l.Clusters...),
		Failures: []jsonLiveFailure{},
		Findings: []jsonLiveFinding{},
	}
	for _, failure := range l.Failures {
		live.Failures = append(live.Failures, jsonLiveFailure{failure.Cluster, failure.Err.Error()})
	}
	for _, f := range l.Findings {
		live.Findings = append(live.Findings, jsonLiveFinding{
			Rule: string(f.Rule), Leaf: f.Leaves[0], File: f.File, Message: f.Message,
			Group: f.Object.Group, Kind: f.Object.Kind, Namespace: f.Object.Namespace, Name: f.Object.Name,
		})
	}
	return live
}
