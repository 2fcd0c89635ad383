package fieldpath

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Parse reads a path. A leading dot is allowed; "" and "." are the object itself.
func Parse(text string) (Path, error) {
	p := parser{text: text, rest: strings.TrimPrefix(text, ".")}
	var path Path
	for p.rest != "" {
		var step Step
		var err error
		switch {
		case p.take("["):
			step, err = p.bracketed()
		case len(path) == 0 || p.take("."):
			step.Key = p.until(".[]\"'= \t\n*")
			if step.Key == "" {
				err = p.expected("a field name, as in spec.replicas")
			}
		default:
			err = p.expected(`"." or "["; quote an unusual key, as in metadata.labels["a.b/c"]`)
		}
		if err != nil {
			return nil, err
		}
		path = append(path, step)
	}
	return path, nil
}

type parser struct{ text, rest string }

func (p *parser) take(prefix string) (taken bool) {
	p.rest, taken = strings.CutPrefix(p.rest, prefix)
	return taken
}

func (p *parser) until(stops string) (taken string) {
	end := strings.IndexAny(p.rest, stops)
	if end < 0 {
		end = len(p.rest)
	}
	taken, p.rest = p.rest[:end], p.rest[end:]
	return taken
}

func (p *parser) expected(what string) error {
	column := utf8.RuneCountInString(p.text[:len(p.text)-len(p.rest)]) + 1
	return fmt.Errorf("field path %#q, column %d: expected %s", p.text, column, what)
}

func (p *parser) word() (word string, quoted bool, err error) {
	if !strings.HasPrefix(p.rest, `"`) {
		return p.until(`[]=,"'`), false, nil
	}
	literal, err := strconv.QuotedPrefix(p.rest)
	if err != nil {
		return "", true, p.expected(`a closed string, with \" for a quote and \\ for a backslash`)
	}
	p.rest = p.rest[len(literal):]
	word, err = strconv.Unquote(literal)
	return word, true, err
}

// bracketed reads what follows "[".
func (p *parser) bracketed() (Step, error) {
	start := *p
	word, quoted, err := p.word()
	if err != nil {
		return Step{}, err
	}
	if strings.HasPrefix(p.rest, "=") {
		*p = start
		return p.conditions()
	}
	var step Step
	index, err := strconv.Atoi(word)
	switch {
	case quoted:
		step = Step{Kind: Key, Key: word}
	case err == nil && index >= 0:
		step = Step{Kind: Index, Index: index}
	case word == "*":
		step = Step{Kind: Every}
	default:
		// The usual cause is a shell that took the quotes.
		return Step{}, start.expected(`[0], [*], [name=main] or ["a.b/c"]; in a shell, put the path in single quotes`)
	}
	if !p.take("]") {
		return Step{}, p.expected(`"]"`)
	}
	return step, nil
}

func (p *parser) conditions() (Step, error) {
	step := Step{Kind: Match}
	for {
		key, quoted, err := p.word()
		if err != nil {
			return Step{}, err
		}
		if key == "" && !quoted || !p.take("=") {
			return Step{}, p.expected("a condition, as in [name=main]")
		}
		value, quoted, err := p.word()
		if err != nil {
			return Step{}, err
		}
		if value == "" && !quoted {
			return Step{}, p.expected(`a value, as in [name=main] or [name="a b"]`)
		}
		step.Match = append(step.Match, Condition{Key: key, Value: value})
		if p.take("]") {
			return step, nil
		}
		if !p.take(",") {
			return Step{}, p.expected(`"]" or ","`)
		}
	}
}
