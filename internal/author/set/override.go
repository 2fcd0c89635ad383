package set

import (
	"path"
	"slices"
	"strings"

	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// override is a way in which any layer can give a target its value.
type override struct {
	setting    string
	isVariable bool
	// write adds it to a layer's text.
	write func(text string) (string, bool)
}

func distinct(overrides []override) (kept []override) {
	for _, o := range overrides {
		if !slices.ContainsFunc(kept, func(other override) bool { return other.setting == o.setting }) {
			kept = append(kept, o)
		}
	}
	return kept
}

// assignment never writes over an expression, whose meaning would be lost.
func assignment(at edit.Path, value edit.Value, isVariable bool) override {
	setting := at.String()
	return override{setting, isVariable, func(text string) (string, bool) {
		if slices.ContainsFunc(membersOf(text), func(m member) bool { return m.setting() == setting && !m.isLiteral() }) {
			return "", false
		}
		text, err := edit.Set(text, at, value)
		return text, err == nil
	}}
}

// templateOverrides are the template's own settings for an image's tag, a chart's version and a Helm value.
func (r *run) templateOverrides(t target) (overrides []override) {
	if r.request.isImage() {
		at := edit.Path{edit.Property("imageTags"), edit.Entry(edit.String(r.request.repository))}
		return []override{assignment(at, edit.String(r.request.tag), false)}
	}
	depth := slices.IndexFunc(t.field, func(step fieldpath.Step) bool {
		return step.Key == "helm" || step.Key == "targetRevision"
	})
	if !argocd.IsApplication(t.object.ID) || depth < 0 {
		return nil
	}
	found, _ := t.field[:depth].Lookup(t.object.Fields)
	if len(found) != 1 {
		return nil
	}
	rest := t.field[depth:]
	for _, chart := range r.chartsOf(t, manifest.TextAt(found[0].Value, "helm", "releaseName")) {
		at := edit.Path{edit.Property("helm"), edit.Property("charts"), edit.Entry(edit.String(chart))}
		switch {
		case len(rest) == 1:
			overrides = append(overrides, assignment(append(at, edit.Property("version")), pklValue(t.want), false))
		case len(rest) > 2 && strings.HasPrefix(rest[1].Key, "values") && !slices.ContainsFunc(rest, picksEntry):
			overrides = append(overrides, helmValue(append(at, edit.Property("values")), chart, rest[2:], t.want))
		}
	}
	return overrides
}

// chartsOf lists the keys in `helm.charts` that can be a release's: the one with its name, or else all.
func (r *run) chartsOf(t target, release string) (keys []string) {
	if release == "" {
		return nil
	}
	for _, layer := range r.sources.Layers(t.module) {
		members, _ := layer.Members()
		syntax.Walk(members, func(m *syntax.Member, around []*syntax.Member) {
			steps := member{Member: m, around: around}.steps()
			if m.Kind == syntax.Entry && m.Named && len(steps) == 3 && steps[0].Name == "helm" && steps[1].Name == "charts" {
				keys = append(keys, m.Name)
			}
		})
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return path.Base(key) == release }); i >= 0 {
		return keys[i : i+1]
	}
	return keys
}

func helmValue(at edit.Path, chart string, field fieldpath.Path, value manifest.Value) override {
	var keys []string
	inline := edit.Member{Value: pklValue(value)}
	for _, step := range slices.Backward(field) {
		keys = slices.Insert(keys, 0, step.Key)
		inline.Step = edit.Entry(edit.String(step.Key))
		if edit.IsPlainName(step.Key) && step.Key != "default" {
			inline.Step = edit.Property(step.Key)
		}
		inline = edit.Member{Members: []edit.Member{inline}}
	}
	inline.New = true
	return override{setting: helmSetting(chart, keys), write: func(text string) (string, bool) {
		text, err := edit.Insert(text, at, inline)
		return text, err == nil
	}}
}

// objectOverrides are the paths that can lead to a field which no layer spells out. Only Pkl can tell which does.
func objectOverrides(t target) (overrides []override) {
	id := t.object.ID
	if argocd.IsApplication(id) && strings.HasPrefix(t.file, "_") {
		return nil
	}
	var steps edit.Path
	for i, step := range t.field {
		steps = append(steps, stepFor(t, i, step))
	}
	endings := []edit.Path{steps}
	if last := t.field[len(t.field)-1]; last.Kind == fieldpath.Key && edit.IsPlainName(last.Key) {
		endings = append(endings, append(slices.Clone(steps[:len(steps)-1]), edit.Entry(edit.String(last.Key))))
	}
	collection := edit.Property(strings.ToLower(id.Kind[:1]) + objectref.Plural(id.Kind)[1:])
	homes := []edit.Path{{collection, edit.Entry(edit.String(id.Name))}}
	if id.Name == t.leaf.App {
		homes = append(homes, edit.Path{collection, edit.Entry(edit.Code("module.app"))})
	}
	for _, key := range []string{id.Kind + "/" + id.Name, id.Name} {
		homes = append(homes, edit.Path{edit.Property("resources"), edit.Entry(edit.String(key))})
	}
	for _, home := range homes {
		for _, ending := range endings {
			overrides = append(overrides, assignment(slices.Concat(home, ending), pklValue(t.want), false))
		}
	}
	return overrides
}

// stepFor picks an entry of a list by its name if it has one, since layers may add others before it.
func stepFor(t target, index int, step fieldpath.Step) edit.Step {
	if step.Kind == fieldpath.Key && edit.IsPlainName(step.Key) {
		return edit.Property(step.Key)
	}
	if step.Kind == fieldpath.Key {
		return edit.Entry(edit.String(step.Key))
	}
	entries, _ := t.field[:index+1].Lookup(t.object.Fields)
	key := "name"
	if step.Kind == fieldpath.Match {
		key = step.Match[0].Key
	}
	if value := manifest.At(entries[0].Value, key); value != nil {
		return edit.Where(key, pklValue(value))
	}
	return edit.Entry(edit.Code(textOf(step.Index)))
}
