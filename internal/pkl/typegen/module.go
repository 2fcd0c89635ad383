package typegen

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"fleetgen/internal/pkl/edit"
)

// module collects the text of one Pkl file.
type module struct {
	name    string
	imports map[string]bool
	// classes holds each declaration by class name; it is empty while the class is being written.
	classes map[string]string
	// shapes finds the class of an inline object by its body: CRDs repeat large schemas many times.
	shapes map[string]string
}

func newModule(name string) *module {
	return &module{
		name:    name,
		imports: map[string]bool{},
		classes: map[string]string{},
		shapes:  map[string]string{},
	}
}

// claim reserves a class name: the wanted one, numbered if need be.
func (m *module) claim(wanted string) string {
	wanted = upperCamel(wanted)
	name := wanted
	for n := 2; ; n++ {
		if _, taken := m.classes[name]; !taken && !slices.Contains(builtInTypes, name) {
			m.classes[name] = ""
			return name
		}
		name = wanted + strconv.Itoa(n)
	}
}

func (m *module) text(header string) []byte {
	var text bytes.Buffer
	text.WriteString(edit.Comment(header))
	if len(m.imports) > 0 {
		text.WriteString("\n")
	}
	for _, path := range slices.Sorted(maps.Keys(m.imports)) {
		fmt.Fprintf(&text, "import %s\n", edit.Quote(path))
	}
	for _, name := range slices.Sorted(maps.Keys(m.classes)) {
		text.WriteString("\n" + m.classes[name])
	}
	return text.Bytes()
}
