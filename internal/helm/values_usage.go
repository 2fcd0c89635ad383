package helm

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// valuesUsage is what a chart's defaults, schema and templates say about its values.
type valuesUsage struct {
	root       *key
	words      map[string]bool         // the field names and strings in its templates, apart from paths into .Values
	subcharts  map[string]*valuesUsage // by the key of their values
	readsClock bool
	usesChance bool // two renders may agree by luck
}

// key is one values key that the chart mentions.
type key struct {
	children map[string]*key
	listed   bool // the defaults or the schema list its children
	freeForm bool // any child will do
	passedOn bool // a template takes it as a whole, to ends unknown
}

func (k *key) child(path ...string) *key {
	for _, name := range path {
		if k.children == nil {
			k.children = map[string]*key{}
		}
		k.children[name] = cmp.Or(k.children[name], &key{})
		k = k.children[name]
	}
	return k
}

var (
	action       = regexp.MustCompile(`(?s)\{\{.*?\}\}`)
	valuesPath   = regexp.MustCompile(`\.Values((?:\)*\.\w+)*)`)
	word         = regexp.MustCompile(`\.(\w+)|"([\w.-]+)"`)
	dumpsOrScans = regexp.MustCompile(
		`\b(toYaml|toYamlPretty|toJson|toPrettyJson|toRawJson|toToml|mustToJson|range|keys)\b`)
	clockCall = regexp.MustCompile(`\{\{[^}]*\b(now|ago)\b`)
)

// usageOf reads a chart that lies depth levels below the outermost one.
func usageOf(chart files, depth int) *valuesUsage {
	u := &valuesUsage{root: &key{listed: true}, words: map[string]bool{}, subcharts: map[string]*valuesUsage{}}
	u.root.addDefaults(mapIn(chart["values.yaml"]))
	u.root.addSchema(mapIn(chart["values.schema.json"]))
	u.root.child("global").freeForm = true
	u.addTemplates(chart)
	for name, subchart := range chart.subcharts() {
		if subchart.declared().Type == "library" { // its templates run on this chart's values
			u.addTemplates(subchart)
		}
		if depth < maxChartDepth {
			u.subcharts[name] = usageOf(subchart, depth+1)
			u.readsClock = u.readsClock || u.subcharts[name].readsClock
			u.usesChance = u.usesChance || u.subcharts[name].usesChance
		}
	}
	for _, needed := range chart.declared().Dependencies {
		u.root.child("tags").freeForm = true
		if subchart := u.subcharts[needed.Name]; needed.Alias != "" && subchart != nil {
			u.subcharts[needed.Alias] = subchart
		}
		for condition := range strings.SplitSeq(needed.Condition, ",") {
			u.root.child(strings.Split(strings.TrimSpace(condition), ".")...)
		}
	}
	return u
}

func (k *key) addDefaults(value manifest.Value) {
	fields, _ := value.(map[string]manifest.Value)
	for name, field := range fields {
		k.listed = true
		k.child(name).addDefaults(field)
	}
}

func (k *key) addSchema(schema manifest.Value) {
	fields, _ := schema.(map[string]manifest.Value)
	properties, _ := fields["properties"].(map[string]manifest.Value)
	for name, property := range properties {
		k.child(name).addSchema(property)
	}
	_, describesOthers := fields["additionalProperties"].(map[string]manifest.Value)
	k.freeForm = k.freeForm || describesOthers
	k.listed = k.listed || fields["additionalProperties"] == false
	for _, keyword := range []string{"patternProperties", "$ref", "allOf", "anyOf", "oneOf", "if"} {
		k.freeForm = k.freeForm || fields[keyword] != nil
	}
}

// addTemplates reads every file, since `tpl` makes templates of files and of defaults too.
func (u *valuesUsage) addTemplates(chart files) {
	for name, data := range chart {
		if !mayUseValues(name) {
			continue
		}
		u.readsClock = u.readsClock || clockCall.Match(data)
		u.usesChance = u.usesChance || usesChance(data)
		for _, code := range action.FindAllString(string(data), -1) {
			dumps := dumpsOrScans.MatchString(code) && !strings.Contains(code, "sha256sum")
			for _, path := range pathsIn(code) {
				used := u.root.child(path...)
				used.passedOn = true
				if dumps && (len(path) > 0 || !strings.Contains(code, "index")) {
					used.freeForm = true
				}
			}
			for _, match := range word.FindAllStringSubmatch(valuesPath.ReplaceAllString(code, ""), -1) {
				for part := range strings.SplitSeq(match[1]+match[2], ".") {
					u.words[part] = true
				}
			}
		}
	}
}

func mayUseValues(file string) bool {
	if strings.HasPrefix(file, "charts/") || strings.HasPrefix(file, "crds/") || path.Ext(file) == ".md" {
		return false
	}
	// The templates of helm-docs, such as README.md.gotmpl, range over a .Values of their own.
	return !strings.HasSuffix(file, ".gotmpl") || strings.Contains(file, "/")
}

// pathsIn returns the keys that a template reads below .Values.
func pathsIn(code string) (paths [][]string) {
	for _, match := range valuesPath.FindAllStringSubmatch(code, -1) {
		paths = append(paths, strings.FieldsFunc(match[1], func(char rune) bool { return char == '.' || char == ')' }))
	}
	return paths
}
