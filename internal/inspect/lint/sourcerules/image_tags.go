package sourcerules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/imagetag"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// imageEntries watches the entries of `imageTags`. The words of each are the images of the leaves that read it.
type imageEntries []watched

const imagesMark = "images:"

func plantImageEntries(probes *probeSet, set *moduleSet) (entries imageEntries) {
	for s := range set.sites {
		if len(s.steps) != 2 || s.steps[0].Name != "imageTags" || !s.isImageTag() {
			continue
		}
		probes.wantsImages = true
		entries = append(entries, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			p.wantsImages = true
			return []edit.Edit{probe.OnEvaluation(s.Value, p.signalName(reached))}
		})})
	}
	return entries
}

// imagesAfter makes facts that evaluate others, and then list a leaf's images, unless its template cannot.
func imagesAfter(facts string) string {
	return fmt.Sprintf(`let (pass = it.getPropertyOrNull("fleetgenLastPass"))
	let (once = new Dynamic { images = pass.images().distinct.filterIsInstance(String).join("\u{0}") })
	let (known = pass != null && import("pkl:test").catchOrNull(() -> once.images) == null)
	if ((%s).length >= 0 && known) %q + once.images else ""`, cmp.Or(facts, `""`), imagesMark)
}

func imagesIn(facts string) (images []string, known bool) {
	list, known := strings.CutPrefix(facts, imagesMark)
	return strings.Split(list, "\x00"), known
}

// isImageTag is false for a null, and where the fleet has its own `imageTags`.
func (s site) isImageTag() bool {
	declares := func(other site) bool {
		return len(other.enclosing) == 0 && other.Name == "imageTags" &&
			(other.Modifiers != nil || !other.Type.Empty() || !other.Value.Empty())
	}
	return s.Kind == syntax.Entry && s.Named && !s.Value.Empty() && s.Bodies == nil && s.Inner == nil &&
		s.Value.In(s.module.text) != "null" && !s.inherits(declares) && !slices.ContainsFunc(s.module.sites, declares)
}

// matched are the images that an entry applies to.
func matched(entry watched) []string {
	return slices.DeleteFunc(entry.sortedWords(), func(image string) bool { return imagetag.Name(image) != entry.Name })
}

// dead reports the entries that match no image on any leaf.
func (entries imageEntries) dead() (findings []problem.Finding) {
	for _, w := range entries {
		if !w.heard[compared] || len(matched(w)) > 0 {
			continue
		}
		var names []string
		for _, image := range w.sortedWords() {
			names = append(names, imagetag.Name(image))
		}
		remedy := "Write the name as the containers do, or remove the entry."
		if nearest := problem.Nearest(w.Name, names, 1); len(nearest) > 0 {
			remedy = fmt.Sprintf("The nearest image is %q. %s", nearest[0], remedy)
		}
		findings = append(findings,
			w.module.finding(rulenames.DeadPredicate, w.Line, w.label()+" matches no container's image", remedy))
	}
	return findings
}

// repeats are the entries that override no other, and give every image the tag that it has.
func (entries imageEntries) repeats() (repeats []watched) {
	for _, w := range entries {
		tokens := syntax.Tokens(w.Value.In(w.module.text))
		tag, isConstant := tokens[0].Constant()
		if len(tokens) == 1 && isConstant && !w.inherits(w.mayBe) &&
			slices.Equal(matched(w), []string{imagetag.Apply(w.Name, tag)}) {
			w.heard[yes] = true
			repeats = append(repeats, w)
		}
	}
	return repeats
}
