package outdir

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// largeFleet has 7,500 files in 1,500 folders.
func largeFleet() []Unit {
	var units []Unit
	for i := range 1500 {
		owner := fmt.Sprintf("app%d/env%d/c%d", i/30, i/10%3, i%10)
		var files []string
		for f := range 5 {
			files = append(files, fmt.Sprintf("object%d-Deployment.yaml=%s", f, strings.Repeat(owner, 40)))
		}
		units = append(units, leaf(owner, files...))
	}
	return units
}

func BenchmarkEmptyDirectory(b *testing.B) {
	units, base := largeFleet(), b.TempDir()
	for i := 0; b.Loop(); i++ {
		render(b, filepath.Join(base, fmt.Sprint(i)), Scope{}, units...)
	}
}

func BenchmarkUnchanged(b *testing.B) {
	units, out := largeFleet(), newOut(b)
	render(b, out, Scope{}, units...)
	for b.Loop() {
		render(b, out, Scope{}, units...)
	}
}

func BenchmarkOneLeaf(b *testing.B) {
	units, out := largeFleet(), newOut(b)
	render(b, out, Scope{}, units...)
	for b.Loop() {
		units[0].Files[0].Data[0]++
		render(b, out, only(units[0].Owner), units[0])
	}
}
