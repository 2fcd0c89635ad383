package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/inspect/imagetag"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

const checksumAnnotation = "fleetgen/config-checksum"

// lastPass is what `finish` and `imageTags` do to an object.
type lastPass struct {
	settings  *reading
	templates [][]string // the paths of the object's pod templates
	pods      []*podSpec
}

// podSpec is one of the object's pod specs, as each layer's `finish.pods` would leave it.
type podSpec struct {
	reading
	keys []string
	root *track
}

// mixed is a field of a pod spec after `finish.pods`.
type mixed struct {
	pod *podSpec
	*track
}

func (m mixed) last() *node { return m.rendered() }

// align pairs the leaf's fields with the render's, whose indexes shift where an entry is omitted.
// Within a pod spec it gives both their tracks through `finish.pods`.
func (p *lastPass) align(stated, rendered *node, through mixed, keys []string) {
	if p != nil && through.track == nil && stated != nil {
		if index := slices.IndexFunc(p.pods, func(pod *podSpec) bool { return slices.Equal(pod.keys, keys) }); index >= 0 {
			through = p.pods[index].start(stated)
		}
	}
	for _, n := range []*node{stated, rendered} {
		if n != nil {
			n.mixed = through
		}
	}
	below := func(key string) mixed {
		if through.track == nil {
			return mixed{}
		}
		for layer := range slices.Backward(through.nodes) {
			if child := through.child(layer, key); child != nil {
				return mixed{through.pod, child}
			}
		}
		return mixed{}
	}
	if either := cmp.Or(rendered, stated); either == nil || either.shape != list {
		seen := map[string]bool{}
		for _, child := range slices.Concat(stated.entries(), rendered.entries()) {
			if key := child.key; !seen[key] {
				seen[key] = true
				p.align(stated.at(key), rendered.at(key), below(key), append(slices.Clip(keys), key))
			}
		}
		return
	}
	before, after := stated.kept(), rendered.entries()
	for i := 0; i < len(before) || len(after) > 0; i++ {
		var entry, result *node
		if i < len(before) {
			entry = before[i]
		}
		next := below(strconv.Itoa(i))
		if len(after) > 0 && (next.track == nil || next.last().present()) {
			result, after = after[0], after[1:]
			result.slot = "+" + result.key
			if entry != nil {
				result.slot = entry.key
			}
		}
		p.align(entry, result, next, append(slices.Clip(keys), strconv.Itoa(i)))
	}
}

// start follows the pod spec from what the leaf states.
func (pod *podSpec) start(stated *node) mixed {
	base := nodeOf("", stated.value())
	base.startAt(nil, func([]string) origin.Place { return origin.Place{} })
	var nodes []*node
	for _, layer := range pod.layers {
		nodes = append(nodes, layer.data)
	}
	nodes = pod.startFrom(base, nodes)
	for _, n := range nodes {
		n.applyOmits(true)
	}
	pod.root = newTrack(nodes)
	return mixed{pod, pod.root}
}

// steps tells what the last pass did to a field.
func (p *lastPass) steps(t *track) []origin.Step {
	if p == nil {
		return nil
	}
	steps := p.podSteps(t)
	keys := t.keys()
	count := len(keys)
	if count < 2 {
		return steps
	}
	final, stated := t.rendered(), t.nodes[len(t.nodes)-2]
	key, owner := keys[count-1], keys[count-2]
	switch {
	case count >= 3 && keys[count-3] == "metadata" && (owner == "labels" || owner == "annotations") &&
		p.marks(keys[:count-3]):
		if key == checksumAnnotation && final != nil && count > 3 && !stated.present() {
			return p.checksum(final)
		}
		set := p.setting(fmt.Sprintf("finish.%s[%q]", owner, key), "finish", owner, key)
		if count == 3 && owner == "labels" {
			set = p.withObjectLabel(set, key)
		}
		if final == nil && !stated.present() || endsIn(set, final) {
			return set
		}
	case key == "namespace" && stated.text() == "" && (count == 2 && owner == "metadata" || keys[0] == "subjects"):
		if set := p.setting("finish.namespace", "finish", "namespace"); endsIn(set, final) {
			return set
		}
	case final != nil && isImage(keys):
		name := imagetag.Name(final.text())
		set := p.setting(fmt.Sprintf("imageTags[%q]", name), "imageTags", name)
		for i, step := range set {
			if tag, isText := step.Value.(string); isText {
				set[i].Value = imagetag.Apply(name, tag)
			}
		}
		if endsIn(set, final) {
			return append(steps, set...)
		}
	}
	return steps
}

// withObjectLabel adds to the steps of `finish.labels` those of `finish.objectLabels`, which win unless taken back.
func (p *lastPass) withObjectLabel(steps []origin.Step, key string) []origin.Step {
	own := p.setting(fmt.Sprintf("finish.objectLabels[%q]", key), "finish", "objectLabels", key)
	if len(own) > 0 && own[len(own)-1].State == origin.Removed {
		return append(own, steps...)
	}
	return append(steps, own...)
}

// isImage is true of a container's image, and of an image volume's.
func isImage(keys []string) bool {
	count := len(keys)
	if keys[count-1] == "reference" {
		return count >= 4 && keys[count-2] == "image" && keys[count-4] == "volumes"
	}
	lists := []string{"containers", "initContainers", "ephemeralContainers"}
	return keys[count-1] == "image" && count >= 3 && slices.Contains(lists, keys[count-3])
}

// marks tells whether `finish` labels and annotates what is at these keys.
func (p *lastPass) marks(keys []string) bool {
	isJobTemplate := slices.Equal(keys, []string{"spec", "jobTemplate"})
	return len(keys) == 0 || slices.ContainsFunc(p.templates, func(template []string) bool {
		return slices.Equal(template, keys) || isJobTemplate && len(template) > 2 && template[1] == "jobTemplate"
	})
}

func endsIn(steps []origin.Step, final *node) bool {
	if final == nil || len(steps) == 0 {
		return false
	}
	last := steps[len(steps)-1]
	return last.State == origin.Set && manifest.Equal(last.Value, final.value())
}

func (p *lastPass) checksum(final *node) []origin.Step {
	steps := p.setting("finish.restartOnChange", "finish", "restartOnChange")
	if len(steps) == 0 || steps[len(steps)-1].Value != true {
		return nil
	}
	step := steps[len(steps)-1]
	step.Value = final.value()
	return []origin.Step{step}
}

// setting is the history of one of the settings, in which null takes an entry back.
func (p *lastPass) setting(label string, keys ...string) (steps []origin.Step) {
	t := &track{}
	for _, layer := range p.settings.layers {
		t.nodes = append(t.nodes, layer.data.at(keys...))
	}
	for _, step := range p.settings.history(t) {
		if step.State == origin.Set && step.Value == nil {
			step.State = origin.Removed
		}
		step.Setting = label
		if step.File != "" {
			steps = append(steps, step)
		}
	}
	return steps
}

// podSteps tells what `finish.pods` did to a field, unless that disagrees with the render.
func (p *lastPass) podSteps(t *track) []origin.Step {
	at := cmp.Or(t.rendered(), t.nodes[len(t.nodes)-2])
	if at == nil || at.mixed.track == nil {
		return nil
	}
	steps := p.through(at.mixed)
	isRetagged := isImage(t.keys()) && imagetag.Name(at.text()) == imagetag.Name(at.mixed.last().text())
	isRemoved := t.rendered() == nil && len(steps) > 0 && steps[len(steps)-1].State == origin.Removed
	if isRetagged || isRemoved || endsIn(steps, t.rendered()) {
		return steps
	}
	return nil
}

func (p *lastPass) through(field mixed) (steps []origin.Step) {
	for _, step := range field.pod.history(field.track) {
		if step.Upstream { // it is as the leaf states it
			steps = nil
			continue
		}
		if step.State == origin.Set && step.Value == nil {
			step.State = origin.Removed
		}
		if step.State == origin.Removed && step.Line == 0 {
			step.Place = cmp.Or(p.replacedIn(step.Layer), step.Place)
		}
		step.Setting = "finish.pods"
		steps = append(steps, step)
	}
	return steps
}

// replacedIn is the entry of `finish.pods` that a layer replaces or takes back, if there is just one.
func (p *lastPass) replacedIn(file string) origin.Place {
	var found []origin.Place
	for _, layer := range p.settings.layers {
		for _, entry := range layer.data.at("finish", "pods").entries() {
			if own := entry.own(); layer.file == file && len(own) > 0 && own[0].File == file && own[0].replaces() {
				found = append(found, own[0].Place)
			}
		}
	}
	if len(found) != 1 {
		return origin.Place{}
	}
	return found[0]
}

// takenBack explains a field that only the last pass would have made, had a layer not taken its entry back.
func (p *lastPass) takenBack(path fieldpath.Path) (fields []origin.Field) {
	if p == nil {
		return nil
	}
	absent := &track{path: path, nodes: make([]*node, 2)}
	if steps := p.steps(absent); len(steps) > 0 && steps[len(steps)-1].State == origin.Removed {
		return []origin.Field{{Path: path.String(), Steps: steps}}
	}
	keys := absent.keys()
	for _, pod := range p.pods {
		depth := len(pod.keys)
		if pod.root == nil || len(keys) <= depth || !slices.Equal(keys[:depth], pod.keys) {
			continue
		}
		for _, t := range pod.root.findLatest(path[depth:]) {
			for _, end := range t.ends() {
				if steps := p.through(mixed{pod, end}); len(steps) > 0 && !end.rendered().present() {
					fields = append(fields, origin.Field{Path: slices.Concat(path[:depth], end.path).String(), Steps: steps})
				}
			}
		}
	}
	return fields
}
