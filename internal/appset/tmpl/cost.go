package tmpl

import (
	"math"
	"reflect"
	"regexp"
	"regexp/syntax"
	"strings"
)

// A call cannot be interrupted, so whatever may build far more than it is given, or take long, is judged beforehand.
// The sums are in floating point, which does not overflow. The arguments have the types that the function declares.

// resultSize estimates the bytes that a call will build, or gives 0 if that is in proportion to its arguments.
func resultSize(name string, args []any) float64 {
	number := func(i int) float64 { return float64(args[i].(int)) }
	length := func(i int) float64 { return float64(len(args[i].(string))) }
	count := func(part string, i int) float64 { return float64(strings.Count(args[i].(string), part) + 1) }
	switch name {
	case "repeat":
		return number(0) * length(1)
	case "indent", "nindent":
		return number(0) * count("\n", 1)
	case "randAlpha", "randAlphaNum", "randAscii", "randNumeric", "randBytes":
		return number(0) * entrySize
	case "until":
		return sequenceSize(0, number(0), 1)
	case "untilStep":
		return sequenceSize(number(0), number(1), number(2))
	case "seq":
		switch bounds := args[0].([]int); len(bounds) {
		case 1:
			return sequenceSize(1, float64(bounds[0]), 1)
		case 2:
			return sequenceSize(float64(bounds[0]), float64(bounds[1]), 1)
		case 3:
			return sequenceSize(float64(bounds[0]), float64(bounds[2]), float64(bounds[1]))
		}
	case "replace":
		return count(args[0].(string), 2) * length(1)
	case "wrapWith":
		return (length(2)/max(number(0), 1) + count(" ", 2)) * length(1)
	case "join":
		return entries(args[1]) * length(0)
	case "split", "splitList":
		return count(args[0].(string), 1) * entrySize
	case "splitn":
		return count(args[0].(string), 2) * entrySize
	case "fromJson", "mustFromJson", "fromYaml", "fromYamlArray":
		return length(0) * entrySize / 2
	case "regexReplaceAll", "mustRegexReplaceAll", "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral":
		return matches(args[0].(string), args[1].(string), length(2))*length(2) + count("$", 2)*length(1)
	case "regexFindAll", "mustRegexFindAll", "regexSplit", "mustRegexSplit":
		return matches(args[0].(string), args[1].(string), entrySize) * entrySize
	case "printf":
		return formattedSize(args[0].(string), args[1].([]any))
	}
	return 0
}

func sequenceSize(from, to, step float64) float64 {
	if step == 0 {
		return 0
	}
	if math.Abs(from)+math.Abs(to)+math.Abs(step) > math.MaxInt64/2 {
		return math.Inf(1) // The counter could wrap around and never arrive.
	}
	return math.Abs((to-from)/step) * entrySize
}

func entries(list any) float64 {
	if value := reflect.ValueOf(list); value.Kind() == reflect.Slice {
		return float64(value.Len())
	}
	return 1
}

// matches bounds the number of matches, and counts them only if so many of this size would be too much.
func matches(pattern, text string, sizeEach float64) float64 {
	limit := float64(len(text) + 1)
	if limit*sizeEach <= MaxValue/2 {
		return limit
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return 0 // The function reports it.
	}
	return float64(len(compiled.FindAllStringIndex(text, MaxValue/max(int(sizeEach), entrySize)+1)))
}

// formattedSize allows for widths, which pad every entry of a list, and for %[1]s, which repeats an argument.
func formattedSize(format string, args []any) float64 {
	var largest, maxEntries, starWidth float64 = 0, 1, 0
	for _, arg := range args {
		size, _ := sizeOf(arg) // The arguments have been checked.
		largest = max(largest, float64(size))
		switch value := reflect.ValueOf(arg); {
		case value.CanInt():
			starWidth = max(starWidth, math.Abs(float64(value.Int())))
		case value.CanUint():
			starWidth = max(starWidth, float64(value.Uint()))
		case value.Kind() != reflect.String:
			maxEntries = max(maxEntries, float64(size/entrySize))
		}
	}
	var size, width float64
	inVerb := false
	for _, c := range []byte(format) {
		if inVerb && c >= '0' && c <= '9' {
			width = width*10 + float64(c-'0')
			continue
		}
		size += width * maxEntries
		width = 0
		switch {
		case !inVerb:
			inVerb = c == '%'
		case c == '*':
			size += starWidth * maxEntries
		case c == '[':
			size += largest
		case c == '%':
			// It may start a verb, if this reading of a malformed format is out of step with fmt's.
		default:
			inVerb = strings.IndexByte("+-# .]", c) >= 0
		}
	}
	return size
}

// extraSteps is what a slow call counts for. size is that of its arguments.
func extraSteps(name string, args []any, size int) float64 {
	switch {
	case name == "genPrivateKey" && (args[0] == "ecdsa" || args[0] == "ed25519"):
		return MaxSteps / 1000
	case name == "genPrivateKey":
		return MaxSteps / 2
	case strings.HasPrefix(name, "gen"), name == "bcrypt", name == "htpasswd", name == "derivePassword":
		return MaxSteps / 10
	case name == "uniq", name == "mustUniq":
		return entries(args[0]) * float64(size) / 500
	case name == "trimAll", name == "trimall":
		return float64(len(args[0].(string))) * float64(size) / 10_000
	case strings.Contains(name, "Yaml"), strings.Contains(name, "Json"), strings.HasPrefix(name, "semver"):
		return float64(size) / entrySize
	case name != "regexQuoteMeta" && (strings.HasPrefix(name, "regex") || strings.HasPrefix(name, "mustRegex")):
		return patternSize(args[0].(string)) * (1 + float64(len(args[1].(string)))/200)
	}
	return 0
}

// patternSize estimates the instructions of a regular expression, in which x{1000} counts a thousand times.
func patternSize(pattern string) float64 {
	if !strings.Contains(pattern, "{") || len(pattern) > MaxSteps {
		return float64(len(pattern))
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return float64(len(pattern))
	}
	var size func(*syntax.Regexp) float64
	size = func(r *syntax.Regexp) float64 {
		sum := 1.0
		if r.Op == syntax.OpLiteral {
			sum = float64(len(r.Rune))
		}
		for _, part := range r.Sub {
			sum += size(part)
		}
		return sum * float64(max(1, r.Min, r.Max))
	}
	return size(parsed)
}

// isFree lists the functions that neither walk their arguments nor build anything, so are free on large data.
func isFree(name string) bool {
	switch name {
	case "get", "hasKey", "dig", "default", "empty", "coalesce", "ternary", "first", "last",
		"kindIs", "kindOf", "typeIs", "typeOf":
		return true
	}
	return false
}
