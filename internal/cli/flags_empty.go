package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseEmptyValues makes every flag of a command, and of those below it, refuse an empty value.
// That is what a script passes for an unset variable, and it must not stand for the default.
func refuseEmptyValues(command *cobra.Command) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" {
			return
		}
		flag.Value = nonEmpty{flag.Value}
		if flag.DefValue == "[]" { // pflag leaves this default out of the help only for its own types
			flag.DefValue = ""
		}
	})
	for _, child := range command.Commands() {
		refuseEmptyValues(child)
	}
}

type nonEmpty struct{ pflag.Value }

func (v nonEmpty) Set(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("it is empty; give it a value, or leave it out")
	}
	return v.Value.Set(text)
}

// withoutAssignment keeps a malformed NAME=VALUE out of its error: it may be a password that lacks its name.
func withoutAssignment(_ *cobra.Command, err error) error {
	invalid, isInvalid := errors.AsType[*pflag.InvalidValueError](err)
	if isInvalid && strings.Contains(invalid.GetFlag().Value.Type(), "=") {
		return fmt.Errorf("invalid argument for --%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	return err
}
