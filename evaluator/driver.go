package evaluator

import (
	"strconv"

	"github.com/apple/pkl-go/pkl"
)

// maxReplyBytes ends a batch early. Pkl holds several copies of a reply, and fifty leaves
// that each render megabytes of CRDs would pass its memory limit.
const maxReplyBytes = 8 << 20

// newDriver returns the module whose function render is called for each module of a batch.
//
// Pkl keeps a module for good, with every value that was computed on it, and its collector copies them all.
// So an amended copy is rendered, whose values are garbage at once. A copy does not know where it lies:
// it is given the template's `path`. If it fails, perhaps for being no module, the module itself decides.
func newDriver(facts string) *pkl.ModuleSource {
	return pkl.TextSource(`
import "pkl:test"

function outputOf(it: Module): Pair<Map<String, Bytes>?, String> =
  Pair(it.output.files?.toMap()?.mapValues((_, file) -> file.bytes), ` + facts + `)

function render(position: Int, it: Module): Pair<Map<String, Bytes>?, String> =
  let (copy = new Dynamic { output = outputOf((it) { path = it.path }) })
    if (it.hasProperty("path") && test.catchOrNull(() -> copy.output) == null) copy.output else outputOf(it)

function batch(renders: List<() -> Pair>): List<Pair> =
  renders.fold(Pair(List(), 0), (done, next) ->
    if (done.second > ` + strconv.Itoa(maxReplyBytes) + `) done
    else
      let (result = next.apply())
        Pair(done.first.add(result), result.first?.fold(done.second, (sum, _, it) -> sum + it.length) ?? done.second)
  ).first`)
}
