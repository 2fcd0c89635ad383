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
	pairs := newPairing(len(before), len(after))
	stayed := commonSubsequence(before, after)
	for _, at := range stayed {
		pairs.join(at.old, at.new)
	}
	for i := range before {
		for j := 0; j < len(after) && pairs.toNew[i] < 0; j++ {
			if pairs.free(i, j) && manifest.Equal(before[i], after[j]) {
				pairs.join(i, j)
			}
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
func commonSubsequence(before, after []manifest.Value) (common []pair) {
	// Setting the equal ends aside leaves little to compare after the usual edit.
	start := 0
	for start < min(len(before), len(after)) && manifest.Equal(before[start], after[start]) {
		common = append(common, pair{start, start})
		start++
	}
	endOld, endNew := len(before), len(after)
	for start < min(endOld, endNew) && manifest.Equal(before[endOld-1], after[endNew-1]) {
		endOld--
		endNew--
	}
	old, updated := sharedEntries(before[start:endOld], after[start:endNew])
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

// sequence is some entries of a list, in the form that package lcs compares: equal entries have one symbol.
type sequence struct {
	symbols []rune
	indexes []int // in the list
}

// sharedEntries keeps only the entries that both lists have, because lcs gives up its search after 100 edits.
func sharedEntries(before, after []manifest.Value) (old, updated sequence) {
	firstInBefore := func(entry manifest.Value) int {
		return slices.IndexFunc(before, func(other manifest.Value) bool { return manifest.Equal(entry, other) })
	}
	shared := map[int]bool{}
	for j, entry := range after {
		if symbol := firstInBefore(entry); symbol >= 0 {
			shared[symbol] = true
			updated.symbols = append(updated.symbols, rune(symbol))
			updated.indexes = append(updated.indexes, j)
		}
	}
	for i, entry := range before {
		if symbol := firstInBefore(entry); shared[symbol] {
			old.symbols = append(old.symbols, rune(symbol))
			old.indexes = append(old.indexes, i)
		}
	}
	return old, updated
}
