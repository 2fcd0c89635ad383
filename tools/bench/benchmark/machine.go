package benchmark

import (
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// describeMachine names the hardware and the versions of the programs that are timed.
func (w workspace) describeMachine(ctx context.Context, chosen []benchCase) string {
	parts := []string{runtime.GOOS + "/" + runtime.GOARCH, fmt.Sprintf("%d cores", runtime.NumCPU())}
	if model := field(procFile("cpuinfo"), "model name"); model != "" {
		parts = append(parts, model)
	}
	if total := kilobyteField(procFile("meminfo"), "MemTotal"); total > 0 {
		parts = append(parts, fmt.Sprintf("%.0f GiB", float64(total)/(1<<30)))
	}
	parts = append(parts, runtime.Version())
	for _, ask := range []command{{"pkl", "--version"}, {"cue", "version"}, {"kustomize", "version"}} {
		timed := slices.ContainsFunc(chosen, func(c benchCase) bool { return c.timed[0][0] == ask[0] })
		var answer strings.Builder
		if (timed || ask[0] == "pkl") && w.run(ctx, "", ask, &answer) == nil {
			parts = append(parts, ask[0]+" "+regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(answer.String()))
		}
	}
	return strings.Join(parts, ", ")
}
