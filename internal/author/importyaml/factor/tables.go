package factor

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A value belongs in its leaf. A table takes it only where many leaves would each spend ten lines on reaching it.
const (
	minTable      = 8 // clusters in an env
	minTableDepth = 6 // that of a container's fields in a Deployment
)

const (
	tableSuffix  = "ByCluster"
	lookupSuffix = "OfCluster"
)

const maxTableName = 30

// table holds a value that differs from cluster to cluster.
type table struct {
	name   string            // of the value, such as "shard"
	values map[string]scalar // by cluster
}

// tabulate replaces a value by a look-up in each env whose clusters all have it, and mostly disagree.
func (a aligner) tabulate(at site, slots []slot) {
	// A table would not list the leaves that drop the object.
	if at.pooled || at.eager || at.depth < minTableDepth || len(slots) < minTable {
		return
	}
	for _, env := range runs(slots, func(it slot) string { return it.leaf.Env }) {
		if len(env) < minTable || len(env) != a.clusters[env[0].leaf.Env] {
			continue
		}
		if !mostlyDiffer(env) {
			continue
		}
		found := &table{name: tableName(at), values: map[string]scalar{}}
		identity := found.name
		for _, it := range env {
			found.values[it.leaf.Cluster] = it.node.scalar
			identity += strconv.Quote(it.leaf.Cluster) + it.node.scalar.fingerprint()
		}
		for _, it := range env {
			it.node.scalar = scalar{text: identity, table: found}
		}
	}
}

// mostlyDiffer reports whether no value has a majority, and each would fit on a line of a table.
func mostlyDiffer(slots []slot) bool {
	counts := map[scalar]int{}
	for _, it := range slots {
		value := it.node.scalar
		counts[value]++
		if isMajority(counts[value], len(slots)) || strings.Contains(value.text, "\n") || it.node.isNull() {
			return false
		}
	}
	return true
}

func tableName(at site) string {
	subject := at.key
	if subject == "value" && at.owner != "" {
		subject = at.owner
	}
	subject = subject[strings.LastIndex(subject, "/")+1:]
	name := ""
	isSeparator := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }
	for word := range strings.FieldsFuncSeq(subject, isSeparator) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if name == "" || len(name) > maxTableName {
		name = "value"
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// declareTables turns the tables that members use into look-ups, and returns their declarations.
func declareTables(members []*member) (declarations []*member) {
	taken := map[string]bool{}
	names := map[string]string{}
	walk(members, func(m *member) { taken[m.name] = true })
	walk(members, func(m *member) {
		if m.value == nil || m.value.table == nil {
			return
		}
		used := m.value.table
		name := names[m.value.text]
		if name == "" {
			name = used.name
			for n := 2; taken[name+tableSuffix] || taken[name+lookupSuffix]; n++ {
				name = used.name + strconv.Itoa(n)
			}
			taken[name+tableSuffix] = true
			names[m.value.text] = name
			declarations = append(declarations, used.declare(name)...)
		}
		m.value = &scalar{text: name + lookupSuffix}
	})
	return declarations
}

// declare returns the table, and a look-up that tells a new cluster what to add.
func (t *table) declare(name string) []*member {
	values := &member{role: property, name: name + tableSuffix, local: true, class: "Mapping"}
	for _, cluster := range slices.Sorted(maps.Keys(t.values)) {
		key := scalar{text: cluster, isString: true}
		values.members = append(values.members, &member{role: entry, key: key, value: new(t.values[cluster])})
	}
	// Always too long for one line, so this is the formatter's layout.
	lookup := values.name + ".getOrNull(module.cluster)\n" +
		`    ?? throw("Add the entry [\"\(module.cluster)\"] to ` + values.name + `.")`
	return []*member{values, {role: property, name: name + lookupSuffix, local: true, value: &scalar{text: lookup}}}
}
