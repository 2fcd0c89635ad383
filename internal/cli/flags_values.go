package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
)

// Kinds of flag value that pflag lacks. Each rejects bad input while the call is parsed.

type byteSize int64

func (s *byteSize) Type() string   { return "size" }
func (s *byteSize) String() string { return humanize.IBytes(uint64(*s)) }

func (s *byteSize) Set(text string) error {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return errors.New("want a size such as 512MiB or 2GiB")
	}
	*s = byteSize(bytes)
	return nil
}

type positiveDuration time.Duration

func (d *positiveDuration) Type() string   { return "duration" }
func (d *positiveDuration) String() string { return time.Duration(*d).String() }

func (d *positiveDuration) Set(text string) error {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return errors.New("want a duration such as 90s or 5m")
	}
	*d = positiveDuration(duration)
	return nil
}

// assignments collects NAME=VALUE. Unlike pflag's map, it leaves commas and quotes in the value alone.
type assignments struct {
	form   string
	values map[string]string
}

func (a *assignments) Type() string   { return a.form }
func (a *assignments) String() string { return "" }

func (a *assignments) Set(text string) error {
	name, value, assigned := strings.Cut(text, "=")
	if !assigned || name == "" {
		return errors.New("want " + a.form)
	}
	if a.values == nil {
		a.values = map[string]string{}
	}
	a.values[name] = value
	return nil
}

// globs collects patterns; commas separate them, except within braces.
type globs []string

func (g *globs) Type() string   { return "glob" }
func (g *globs) String() string { return strings.Join(*g, ",") }

func (g *globs) Set(text string) error {
	patterns := splitOutsideBraces(text)
	// An unset shell variable must not select everything.
	if slices.Contains(patterns, "") {
		return errors.New("the pattern is empty")
	}
	*g = append(*g, patterns...)
	return nil
}

func splitOutsideBraces(text string) (parts []string) {
	depth, start := 0, 0
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '\\':
			i++
		case char == '{':
			depth++
		case char == '}' && depth > 0:
			depth--
		case char == ',' && depth == 0:
			parts = append(parts, text[start:i])
			start = i + 1
		}
	}
	return append(parts, text[start:])
}

type choice struct {
	value   string
	choices []string
}

func (c *choice) Type() string   { return strings.Join(c.choices, "|") }
func (c *choice) String() string { return c.value }

func (c *choice) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return fmt.Errorf("want one of %s", strings.Join(c.choices, ", "))
	}
	c.value = text
	return nil
}

func addChoiceFlag(command *cobra.Command, name, usage, initial string, choices ...string) *choice {
	flag := &choice{value: initial, choices: choices}
	command.Flags().Var(flag, name, usage)
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc(name, complete) // fails only for an unknown flag
	return flag
}

// addFormatFlag adds --format; the first format is the default.
func addFormatFlag(command *cobra.Command, formats ...string) *choice {
	return addChoiceFlag(command, "format", "output format", formats[0], formats...)
}
