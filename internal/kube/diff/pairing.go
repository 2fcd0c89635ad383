package diff

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"fleetgen/internal/kube/manifest"
)

// pair is an entry's index on each side: -1 where it is absent.
type pair struct{ old, new int }

func (p pair) common() bool { return p.old >= 0 && p.new >= 0 }

// pairing holds each entry's index on the other side, or -1.
type pairing struct{ toNew, toOld []int }

func newPairing(before, after int) pairing {
	return pairing{slices.Repeat([]int{-1}, before), slices.Repeat([]int{-1}, after)}
}

func (p pairing) free(i, j int) bool { return p.toNew[i] < 0 && p.toOld[j] < 0 }

func (p pairing) join(i, j int) { p.toNew[i], p.toOld[j] = j, i }

// list gives the removed entries, then the others in their new order.
func (p pairing) list() (pairs []pair) {
	for i, j := range p.toNew {
		if j < 0 {
			pairs = append(pairs, pair{i, j})
		}
	}
	for j, i := range p.toOld {
		pairs = append(pairs, pair{i, j})
	}
	return pairs
}

// align pairs entries that have no keys: those that stayed, those that moved,
// and then, by position, those that are left between two that stayed.
func align(before, after []manifest.Value) pairing {
	known := alphabet{symbols: map[string][]rune{}}
	old, updated := known.spell(before), known.spell(after)
	pairs := newPairing(len(before), len(after))
	stayed := commonSubsequence(old, updated)
	for _, at := range stayed {
		pairs.join(at.old, at.new)
	}
	unpaired := map[rune][]int{}
	for j, symbol := range updated {
		if pairs.toOld[j] < 0 {
			unpaired[symbol] = append(unpaired[symbol], j)
		}
	}
	for i, symbol := range old {
		if equal := unpaired[symbol]; pairs.toNew[i] < 0 && len(equal) > 0 {
			pairs.join(i, equal[0])
			unpaired[symbol] = equal[1:]
		}
	}
	i, j := 0, 0
	for _, end := range append(stayed, pair{len(before), len(after)}) {
		for i < end.old && j < end.new {
			switch {
			case pairs.toNew[i] >= 0:
				i++
			case pairs.toOld[j] >= 0:
				j++
			default:
				pairs.join(i, j)
			}
		}
		i, j = end.old+1, end.new+1
	}
	return pairs
}

// commonSubsequence pairs equal entries that keep their order.
func commonSubsequence(before, after []rune) (common []pair) {
	// Setting the equal ends aside leaves little to compare after the usual edit.
	start := 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		common = append(common, pair{start, start})
		start++
	}
	endOld, endNew := len(before), len(after)
	for start < min(endOld, endNew) && before[endOld-1] == after[endNew-1] {
		endOld--
		endNew--
	}
	old := sharedEntries(before[start:endOld], after[start:endNew])
	updated := sharedEntries(after[start:endNew], before[start:endOld])
	end := lcs.Diff{Start: len(old.symbols), ReplStart: len(updated.symbols)}
	i, j := 0, 0
	for _, edit := range append(lcs.DiffRunes(old.symbols, updated.symbols), end) {
		for ; i < edit.Start; i, j = i+1, j+1 {
			common = append(common, pair{start + old.indexes[i], start + updated.indexes[j]})
		}
		i, j = edit.End, edit.ReplEnd
	}
	for i := range len(before) - endOld {
		common = append(common, pair{endOld + i, endNew + i})
	}
	return common
}

// sequence is some entries of a list, in the form that package lcs compares.
type sequence struct {
	symbols []rune
	indexes []int // in the list
}

// sharedEntries keeps only the entries that the other list has too, because lcs gives up its search after 100 edits.
func sharedEntries(list, other []rune) (shared sequence) {
	inOther := make(map[rune]bool, len(other))
	for _, symbol := range other {
		inOther[symbol] = true
	}
	for i, symbol := range list {
		if inOther[symbol] {
			shared.symbols = append(shared.symbols, symbol)
			shared.indexes = append(shared.indexes, i)
		}
	}
	return shared
}
