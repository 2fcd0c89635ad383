package factor

import (
	"maps"
	"slices"
)

func isMajority(count, of int) bool { return count == of || count >= 2 && 2*count >= of }

// consensus returns the value that a layer should give, so that it and the nodes below it are shortest.
// The result is inherited, which may be nil, where the layer had best say nothing.
func consensus(inherited *node, nodes []*node) *node {
	allSame := !slices.ContainsFunc(nodes, func(n *node) bool { return !same(n, nodes[0]) })
	if allSame && (nodes[0].isDecided() || inherited == nil) {
		return nodes[0]
	}
	best := inherited
	if best == nil {
		best = &node{}
	}
	alike := commonest(nodes, func(n *node) [2]string { return [2]string{string(rune(n.form)), n.scalar.fingerprint()} })
	if !isMajority(len(alike), len(nodes)) {
		return best
	}
	basis := best
	if basis.form != alike[0].form {
		basis = &node{}
	}
	var candidates []*node
	switch alike[0].form {
	case undecided:
	case scalarForm:
		candidates = alike[:1]
	case listingForm:
		candidates = listCandidates(basis, alike)
	case classForm, mappingForm, dynamicForm:
		candidates = objectCandidates(basis, alike)
	}
	cost := func(layer *node) int {
		total := weight(change{}.override(inherited, layer))
		for _, n := range nodes {
			total += weight(change{}.override(layer, n))
		}
		return total
	}
	least := cost(best)
	for _, candidate := range candidates {
		if !inherited.isDecided() && candidate.isEmpty() {
			continue
		}
		// The first candidate holds only what all have. That belongs in the layer, even where repeating it is shorter.
		ofAll := candidate == candidates[0] && len(alike) == len(nodes)
		if total := cost(candidate); total < least || ofAll && (total == least || !inherited.isDecided()) {
			best = candidate
			least = total
		}
	}
	return best
}

// commonest returns the largest group of nodes that have the same key; in a tie, the first to reach that size.
func commonest[K comparable](nodes []*node, key func(*node) K) (largest []*node) {
	groups := map[K][]*node{}
	for _, n := range nodes {
		k := key(n)
		groups[k] = append(groups[k], n)
		if len(groups[k]) > len(largest) {
			largest = groups[k]
		}
	}
	return largest
}

func (n *node) isEmpty() bool {
	for _, field := range n.fields {
		if field.isDecided() && (!field.implicit || !field.isEmpty()) {
			return false
		}
	}
	return n.form != scalarForm && len(n.items) == 0
}

// objectCandidates offers the fields that all have, and then also those that most have.
func objectCandidates(inherited *node, nodes []*node) []*node {
	holders := map[string][]*node{}
	for _, n := range nodes {
		for key, field := range n.fields {
			holders[key] = append(holders[key], field)
		}
	}
	ofAll := nodes[0].emptied()
	ofMost := nodes[0].emptied()
	for key, fields := range holders {
		if len(fields) == len(nodes) {
			ofAll.fields[key] = consensus(inherited.fields[key], fields)
		} else if 2*len(fields) > len(nodes) || inherited.fields[key].isDecided() {
			ofMost.fields[key] = consensus(inherited.fields[key], fields)
		}
	}
	if ofAll.form != classForm {
		maps.Copy(ofMost.fields, ofAll.fields)
		return []*node{ofAll, ofMost}
	}
	// A class loses a field by null, so each is judged alone.
	for key, field := range ofMost.fields {
		with := weight(change{}.override(inherited.fields[key], field)) + len(nodes) - len(holders[key])
		without := 0
		if inherited.fields[key].isDecided() {
			without++
		}
		for _, holder := range holders[key] {
			with += weight(change{}.override(field, holder))
			without += weight(change{}.override(nil, holder))
		}
		if with < without || with == without && inherited.fields[key].isDecided() {
			ofAll.fields[key] = field
		}
	}
	return []*node{ofAll}
}

// listCandidates offers the items that all start with, and then the longer starts that most share.
func listCandidates(inherited *node, nodes []*node) (candidates []*node) {
	start := nodes[0].emptied()
	matching := nodes
	complete := 0 // a new leaf would inherit a placeholder as an empty item, so none is offered last
	for i := 0; ; i++ {
		longer := slices.DeleteFunc(slices.Clone(matching), func(n *node) bool { return len(n.ids) <= i })
		longer = commonest(longer, func(n *node) scalar { return n.ids[i] })
		if len(longer) < len(matching) {
			candidates = append(candidates, start.firstItems(complete))
		}
		if !isMajority(len(longer), len(nodes)) {
			return candidates
		}
		matching = longer
		items := make([]*node, len(matching))
		for j, n := range matching {
			items[j] = n.items[i]
		}
		var basis *node
		if len(inherited.ids) > i && inherited.ids[i] == matching[0].ids[i] {
			basis = inherited.items[i]
		}
		item := consensus(basis, items)
		if !item.isDecided() {
			item = items[0].emptied()
			if field := start.idField; field != "" {
				item.fields[field] = items[0].fields[field]
			}
		}
		start.items = append(start.items, item)
		start.ids = append(start.ids, matching[0].ids[i])
		if basis != nil || !isPlaceholder(item, start.idField, items) {
			complete = i + 1
		}
	}
}

func (n *node) firstItems(count int) *node {
	list := *n
	list.items = n.items[:count]
	list.ids = n.ids[:count]
	return &list
}

// isPlaceholder reports whether a layer's item has only the name of the items that it stands for.
func isPlaceholder(item *node, idField string, items []*node) bool {
	rest := *item
	rest.fields = maps.Clone(item.fields)
	delete(rest.fields, idField)
	isItem := func(n *node) bool { return same(n, item) }
	return idField != "" && rest.isEmpty() && !slices.ContainsFunc(items, isItem)
}
