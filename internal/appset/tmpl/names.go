package tmpl

import (
	"fmt"
	"strings"
)

// Normalize makes a DNS name, as for the parameters whose names end in Normalized.
func Normalize(name string) string {
	const maxLength = 253
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	return strings.Trim(name[:min(len(name), maxLength)], "-.")
}

// slugify takes [max [smart]] name. Arguments of other types are passed over, as in Argo CD.
func slugify(args ...any) (string, error) {
	maxLength := 50
	atWords := true
	name := ""
	for i, arg := range args {
		switch {
		case i == len(args)-1:
			text, isString := arg.(string)
			if !isString {
				return "", fmt.Errorf("the last argument must be a string, not %T", arg)
			}
			name = text
		case i == 0:
			if number, isInt := arg.(int); isInt {
				maxLength = number
			}
		case i == 1:
			if flag, isBool := arg.(bool); isBool {
				atWords = flag
			}
		}
	}
	if maxLength < 0 && !atWords {
		return "", fmt.Errorf("the length %d is negative", maxLength)
	}
	return slug(Normalize(name), maxLength, atWords), nil
}

// slug joins the words of a normalised name with single hyphens.
func slug(name string, maxLength int, atWords bool) string {
	if !atWords {
		name = name[:min(len(name), maxLength)]
	}
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' }), "-")
	if maxLength <= 0 || len(name) <= maxLength {
		return name
	}
	if end := strings.LastIndexByte(name[:maxLength+1], '-'); end >= 0 {
		return name[:end]
	}
	return name[:maxLength]
}
