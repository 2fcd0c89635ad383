package helm

import (
	"bytes"
	"regexp"
)

var schemaLink = regexp.MustCompile(`"\$(ref|dynamicRef|recursiveRef|schema)"\s*:\s*"([^#"][^"]*)"`)

// linksSchemas reports whether a values.schema.json, in the chart or a dependency, names another document.
// Helm would download that on every render. The standard dialects are built into it.
func (f files) linksSchemas(depth int) bool {
	for _, link := range schemaLink.FindAllSubmatch(f["values.schema.json"], -1) {
		if string(link[1]) != "schema" || !bytes.Contains(link[2], []byte("json-schema.org")) {
			return true
		}
	}
	for _, subchart := range f.subcharts() {
		if depth < maxChartDepth && subchart.linksSchemas(depth+1) {
			return true
		}
	}
	return false
}
