package diff

import (
	"slices"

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

func commonSubsequence(before, after []manifest.Value) (common []pair) {
	// Equal ends are set aside, which keeps the table small for the usual edit.
	start, endOld, endNew := 0, len(before), len(after)
	for ; start < min(endOld, endNew) && manifest.Equal(before[start], after[start]); start++ {
		common = append(common, pair{start, start})
	}
	for start < min(endOld, endNew) && manifest.Equal(before[endOld-1], after[endNew-1]) {
		endOld, endNew = endOld-1, endNew-1
	}
	a, b := before[start:endOld], after[start:endNew]
	width := len(b) + 1
	longest := make([]int32, (len(a)+1)*width) // of a[i:] and b[j:]
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			if at := i*width + j; manifest.Equal(a[i], b[j]) {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case manifest.Equal(a[i], b[j]):
			common = append(common, pair{start + i, start + j})
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
	for i := range len(before) - endOld {
		common = append(common, pair{endOld + i, endNew + i})
	}
	return common
}
