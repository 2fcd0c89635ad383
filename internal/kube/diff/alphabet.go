package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"fleetgen/internal/kube/manifest"
)

// alphabet gives equal values one symbol, so that lists are aligned without comparing every entry with every other.
type alphabet struct {
	values  []manifest.Value  // by symbol
	symbols map[string][]rune // by fingerprint
}

func (a *alphabet) spell(list []manifest.Value) []rune {
	spelt := make([]rune, len(list))
	for i, value := range list {
		spelt[i] = a.symbol(value)
	}
	return spelt
}

func (a *alphabet) symbol(value manifest.Value) rune {
	fingerprint := string(appendFingerprint(nil, value))
	alike := a.symbols[fingerprint]
	if i := slices.IndexFunc(alike, func(symbol rune) bool { return manifest.Equal(a.values[symbol], value) }); i >= 0 {
		return alike[i]
	}
	symbol := rune(len(a.values))
	a.values = append(a.values, value)
	a.symbols[fingerprint] = append(alike, symbol)
	return symbol
}

// appendFingerprint writes the same for equal values, and seldom for others.
func appendFingerprint(out []byte, value manifest.Value) []byte {
	switch value := value.(type) {
	case map[string]manifest.Value:
		for _, key := range manifest.Keys(value) {
			out = appendFingerprint(append(out, key...), value[key])
		}
		return append(out, '}')
	case []manifest.Value:
		for _, entry := range value {
			out = appendFingerprint(out, entry)
		}
		return append(out, ']')
	case json.Number:
		number, _ := value.Float64()
		if number != 0 { // -0 equals 0
			out = strconv.AppendFloat(out, number, 'g', -1, 64)
		}
		return append(out, '#')
	}
	return append(fmt.Append(out, value), 0)
}
