package templates_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// spelt is one value as YAML in flow style and as a Pkl expression.
type spelt struct{ yaml, pkl string }

func randomValue(depth int) *rapid.Generator[spelt] {
	scalars := rapid.SampledFrom([]spelt{
		{"null", "null"}, {"~", "null"}, {"{}", "new Dynamic {}"}, {"[]", "new Listing {}"}, {"''", `""`},
		{"NO", "false"}, {"'NO'", `"NO"`}, {"0644", "420"}, {"'0644'", `"0644"`}, {"1e3", "1000.0"}, {"0.5", "0.5"},
		{"5242880", "5242880"}, {"text", `"text"`}, {`"a\n b\n"`, `"a\n b\n"`}, {"2024-01-02", `"2024-01-02"`},
	})
	if depth == 0 {
		return scalars
	}
	list := rapid.Map(
		rapid.SliceOfN(randomValue(depth-1), 1, 2),
		func(items []spelt) spelt { return enclose(items, "[", "]") },
	)
	return rapid.OneOf(randomMap(depth-1), randomMap(depth-1), scalars, list)
}

// randomMap has few keys, so that layers and the chart's defaults overlap.
func randomMap(depth int) *rapid.Generator[spelt] {
	keys := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "c", "default"}), 1, 3, rapid.ID)
	value := randomValue(depth)
	return rapid.Custom(func(t *rapid.T) spelt {
		var entries []spelt
		for _, key := range keys.Draw(t, "keys") {
			it := value.Draw(t, key)
			entries = append(entries, spelt{key + ": " + it.yaml, fmt.Sprintf("[%q] = %s", key, it.pkl)})
		}
		return enclose(entries, "{", "}")
	})
}

func enclose(members []spelt, opening, closing string) spelt {
	var asYAML, asPkl []string
	for _, member := range members {
		asYAML, asPkl = append(asYAML, member.yaml), append(asPkl, member.pkl)
	}
	return spelt{opening + strings.Join(asYAML, ", ") + closing, "new Dynamic { " + strings.Join(asPkl, "; ") + " }"}
}

// The cases are drawn beforehand, one for each seed, so that one run of Pkl merges them all.
func TestRandomLayersMergeAsInHelm(t *testing.T) {
	layer := rapid.Custom(func(t *rapid.T) valuesLayer {
		first := randomMap(2).Draw(t, "values")
		switch rapid.SampledFrom([]string{"file", "inline", "two documents"}).Draw(t, "form") {
		case "inline":
			return valuesLayer{file: first.yaml, inline: first.pkl}
		case "two documents":
			return valuesLayer{file: first.yaml + "\n---\n" + randomMap(2).Draw(t, "second").yaml}
		}
		return valuesLayer{file: first.yaml}
	})
	stacks := map[string][]valuesLayer{}
	for seed := range 40 {
		stacks[fmt.Sprint("seed ", seed)] = rapid.SliceOfN(layer, 2, 4).Example(seed)
	}
	agreeWithHelm(t, stacks)
}
