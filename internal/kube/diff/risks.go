package diff

import (
	"slices"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// risk is something in an object that is a danger when it is new, such as a privileged container.
// Both sides are searched whole, so it does not matter whether it comes as a field, an entry or a block.
type risk struct {
	Danger
	what string         // tells it from others with the same danger, wherever it moves in a list
	path fieldpath.Path // by keys and indexes; a change at, above or below it gets the danger
}

type risks []risk

// newRisks finds what the new side of an object has and the old one lacks.
func newRisks(before, after manifest.Object) risks {
	if secret.Is(after.Fields) {
		return nil
	}
	found := podRisks(after.Fields)
	if len(found) > 0 {
		found = found.beyond(podRisks(before.Fields))
	}
	return append(found, newWildcards(before, after)...)
}

// beyond keeps the risks of which there are more than before.
func (r risks) beyond(before risks) risks {
	gained := map[[2]string]int{}
	for _, risk := range r {
		gained[[2]string{risk.Message, risk.what}]++
	}
	for _, risk := range before {
		gained[[2]string{risk.Message, risk.what}]--
	}
	return slices.DeleteFunc(r, func(risk risk) bool { return gained[[2]string{risk.Message, risk.what}] <= 0 })
}

// below keeps the risks that concern a child, with paths that start there.
func (r risks) below(step fieldpath.Step) (kept risks) {
	for _, risk := range r {
		if len(risk.path) > 0 {
			if first := risk.path[0]; first.Kind != step.Kind || first.Key != step.Key || first.Index != step.Index {
				continue
			}
			risk.path = risk.path[1:]
		}
		kept = append(kept, risk)
	}
	return kept
}

func (r risks) dangers() (dangers []Danger) {
	for _, risk := range r {
		dangers = withDangers(dangers, risk.Danger)
	}
	return dangers
}

// withDangers adds those that the list lacks.
func withDangers(dangers []Danger, more ...Danger) []Danger {
	for _, danger := range more {
		if !slices.Contains(dangers, danger) {
			dangers = append(dangers, danger)
		}
	}
	return dangers
}
