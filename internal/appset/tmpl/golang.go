package tmpl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/manifest"
)

const missingKeyIsError = "missingkey=error"

var (
	missingKeyOptions = []string{"missingkey=default", "missingkey=invalid", "missingkey=zero", missingKeyIsError}
	errorPosition     = regexp.MustCompile(`^template: :(\d+)(?::\d+)?: (?:executing "[^"]*" )?`)
)

type goTemplates struct {
	missingKey string
	functions  template.FuncMap
	programs   parallel.Memo[string, *program]
}

// missingKeyOption returns the last of goTemplateOptions, which all set the same thing.
func missingKeyOption(options manifest.Value) (string, error) {
	list, isList := options.([]manifest.Value)
	if options != nil && !isList {
		return "", errors.New(`goTemplateOptions must be a list, such as ["missingkey=error"]`)
	}
	last := missingKeyOptions[0]
	for _, option := range list {
		last = fmt.Sprint(option)
		if !slices.Contains(missingKeyOptions, last) {
			return "", fmt.Errorf("goTemplateOptions: unknown option %q, on which Argo CD panics; use one of %s",
				last, strings.Join(missingKeyOptions, ", "))
		}
	}
	return last, nil
}

func (e *Engine) goTemplate(text string, row Row, spent *budget, strict bool) (string, error) {
	out := &output{spent: spent}
	if !strings.Contains(text, "{{") {
		e.writeText(out, text, row)
		return out.text.String(), out.err
	}
	p, err := e.golang.programs.Get(text, func() (*program, error) { return e.compile(text) })
	if err != nil {
		return "", explain(err, text)
	}
	r, err := p.runner(e)
	if err != nil {
		return "", err
	}
	defer p.runners.Put(r)
	if p.mutates {
		row = copyMap(row, deepCopy) // Rows share maps with each other.
	}
	*r.meter = meter{engine: e, out: out, row: row}
	option := e.golang.missingKey
	if strict {
		option = missingKeyIsError
	}
	err = r.template.Option(option).Execute(out, row)
	if out.err != nil {
		return "", out.err
	} else if err != nil {
		return "", explain(err, text)
	}
	return out.text.String(), nil
}

// templateError words an error of text/template for someone who never named a template.
type templateError struct {
	cause error
	text  string
}

func explain(err error, text string) error { return templateError{err, text} }

func (e templateError) Unwrap() error { return e.cause }

func (e templateError) Error() string {
	message := e.cause.Error()
	position := errorPosition.FindStringSubmatch(message)
	if position != nil {
		message = message[len(position[0]):]
	}
	if position != nil && strings.Contains(e.text, "\n") {
		return fmt.Sprintf("line %s of the text: %s", position[1], message)
	}
	return fmt.Sprintf("%s, in %s", message, excerpt(e.text))
}

// isMissingKey goes by the wording, since text/template has no type for this error.
func isMissingKey(err error) bool {
	failure, failed := errors.AsType[template.ExecError](err)
	return failed && strings.Contains(failure.Error(), "no entry for key")
}
