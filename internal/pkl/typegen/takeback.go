package typegen

import (
	"fmt"
	"slices"
	"strings"
)

// omittableLists are the fields whose elements a lower layer can leave out with `omit = true`.
var omittableLists = []string{
	"containers", "initContainers", "ephemeralContainers",
	"env", "envFrom", "ports", "volumes", "volumeMounts", "volumeDevices",
}

// textTypes are the entries that null can take back. Where a schema allows null, it is data.
var textTypes = []string{"String", "base.Quantity", "base.Base64", "base.IntOrString"}

// noteOmittable must see a list before the class of its elements is written.
func (g *generator) noteOmittable(name string, field *Schema) {
	if g.NoOmit || field.Items == nil || !slices.Contains(omittableLists, name) {
		return
	}
	element := field.Items
	if definition, ok := g.Definitions[element.reference()]; ok {
		element = definition.Schema
	}
	g.omittable[element] = true
}

// withRemovableEntries returns the type of a map of text whose entries may be null, if typ is such a map.
func withRemovableEntries(typ pklType) (pklType, bool) {
	for _, entry := range textTypes {
		if typ.String() == "Mapping<String, "+entry+">" {
			return pklType{"Mapping<String, " + entry + "?>"}, true
		}
	}
	return nil, false
}

// takeBackMembers returns the hidden properties that templates/internal/data.pkl looks for.
// They name nothing in base.pkl, so that imported types also load beside an older template.
func (g *generator) takeBackMembers(schema *Schema, textMaps []string) string {
	var members strings.Builder
	if _, taken := schema.Properties["omit"]; g.omittable[schema] && !taken {
		members.WriteString("\n/// Leaves this inherited element out of its list.\nhidden omit: Boolean = false\n")
	}
	if len(textMaps) > 0 {
		members.WriteString("\n/// The maps in which `null` takes an entry back. Do not set it.\n")
		fmt.Fprintf(&members, "hidden fleetgenTextMaps: Listing<String> = new { %s }\n", strings.Join(textMaps, "; "))
	}
	return members.String()
}
