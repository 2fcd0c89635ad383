package tmpl

import (
	"fmt"
	"slices"
	"strings"
	"text/template"
	"time"

	"fleetgen/internal/base/problem"

	"github.com/Masterminds/sprig/v3"
)

// functions returns what Argo CD offers, and those of Go's own that build strings, so that they are metered too.
func functions() template.FuncMap {
	all := sprig.GenericFuncMap()
	for _, name := range removedFunctions {
		delete(all, name)
	}
	all["normalize"] = Normalize
	all["slugify"] = slugify
	all["toYaml"] = toYAML
	all["fromYaml"] = fromYAML[map[string]any]
	all["fromYamlArray"] = fromYAML[[]any]
	all["print"] = fmt.Sprint
	all["printf"] = fmt.Sprintf
	all["println"] = fmt.Sprintln
	all["html"] = template.HTMLEscaper
	all["js"] = template.JSEscaper
	all["urlquery"] = template.URLQueryEscaper
	// Argo CD's order is random. A fixed one is among its results, and keeps a diff quiet.
	all["keys"] = keysInOrder
	all["values"] = valuesInOrder
	useUTC(all)
	return all
}

var (
	// removedFunctions are Sprig's that Argo CD takes out.
	removedFunctions = []string{"env", "expandenv", "getHostByName"}
	// builtinFunctions are those of text/template that are left as they are.
	builtinFunctions  = []string{"and", "or", "not", "call", "index", "len", "eq", "ne", "lt", "le", "gt", "ge"}
	helmFunctions     = []string{"tpl", "include", "required", "lookup"}
	unstableFunctions = []string{"now", "ago", "uuidv4", "shuffle", "bcrypt", "htpasswd", "encryptAES"}
)

func isBuiltin(name string) bool { return slices.Contains(builtinFunctions, name) }

func unknownFunction(name string, known template.FuncMap) error {
	reason := ""
	if slices.Contains(removedFunctions, name) {
		reason = ": templates cannot read the environment or the network"
	} else if slices.Contains(helmFunctions, name) {
		reason = ": it is Helm's, and Argo CD does not have it"
	} else if meant, found := problem.Typo(name, sortedKeys(known)); found {
		reason = fmt.Sprintf(" (did you mean %s, or the parameter .%s?)", meant, name)
	} else {
		reason = fmt.Sprintf("; with goTemplate, a parameter is written .%s", name)
	}
	return fmt.Errorf("function %q not defined%s", name, reason)
}

// differsBetweenRuns leaves out what depends on the use: keys, values and the date functions.
func differsBetweenRuns(name string) bool {
	return strings.HasPrefix(name, "rand") || strings.HasPrefix(name, "gen") || slices.Contains(unstableFunctions, name)
}

// fallsBackToNow reports whether a date function was given something that it takes for the present, such as a string.
func fallsBackToNow(name string, args []any) bool {
	var date any
	switch name {
	case "date", "dateInZone", "date_in_zone":
		date = args[1]
	case "htmlDate", "htmlDateInZone":
		date = args[0]
	default:
		return false
	}
	switch date.(type) {
	case time.Time, *time.Time, int, int32, int64:
		return false
	}
	return true
}

func isMerge(name string) bool {
	return name == "merge" || name == "mergeOverwrite" || name == "mustMerge" || name == "mustMergeOverwrite"
}

func changesArguments(name string) bool {
	return name == "set" || name == "unset" || name == "sortAlpha" || isMerge(name)
}

func keysInOrder(dicts ...map[string]any) []string {
	keys := []string{}
	for _, dict := range dicts {
		keys = append(keys, sortedKeys(dict)...)
	}
	return keys
}

func valuesInOrder(dict map[string]any) []any {
	values := []any{}
	for _, key := range sortedKeys(dict) {
		values = append(values, dict[key])
	}
	return values
}

// useUTC gives the date functions the zone of Argo CD's container in place of this machine's.
func useUTC(all template.FuncMap) {
	inZone := all["dateInZone"].(func(string, any, string) string)
	all["now"] = func() time.Time { return time.Now().UTC() }
	all["date"] = func(layout string, date any) string { return inZone(layout, date, "UTC") }
	all["htmlDate"] = func(date any) string { return inZone(time.DateOnly, date, "UTC") }
	all["mustToDate"] = func(layout, text string) (time.Time, error) {
		return time.ParseInLocation(layout, text, time.UTC)
	}
	all["toDate"] = func(layout, text string) time.Time {
		date, _ := time.ParseInLocation(layout, text, time.UTC) // Sprig gives the zero time for bad text.
		return date
	}
}
