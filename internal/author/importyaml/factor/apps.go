package factor

import "strings"

// parameterizeApps writes `module.app` for an app's name wherever two apps each have their name in the same place.
func parameterizeApps(all layers) {
	type use struct{ place, pattern string }
	type mention struct {
		app  string
		text *string
	}
	uses := map[use][]mention{}
	var visit func(app, parent string, members []*member)
	visit = func(app, parent string, members []*member) {
		note := func(place string, value *scalar) {
			if at := mentions(value.text, app); value.isString && len(at) > 0 {
				it := use{place, marked(value.text, at, app, appMark)}
				uses[it] = append(uses[it], mention{app, &value.text})
			}
		}
		for _, m := range members {
			place := parent
			switch m.role {
			case property:
				place += "." + m.name
			case entry, match:
				note(parent+"[]", &m.key)
				place += "[" + marked(m.key.text, mentions(m.key.text, app), app, appMark) + "]"
			case element:
			}
			if m.value != nil {
				note(place, m.value)
			}
			visit(app, place, m.members)
		}
	}
	for dir, members := range all {
		app, _, _ := strings.Cut(dir, "/")
		visit(app, "", members)
	}
	for it, found := range uses {
		for _, other := range found {
			if other.app != found[0].app {
				for _, each := range found {
					*each.text = it.pattern
				}
				break
			}
		}
	}
}
