// Package script runs testscript files, and has the commands that several packages' scripts use.
package script

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fleetgen/internal/testenv"
)

// Commands are a test's own script commands, by name.
type Commands = map[string]func(ts *testscript.TestScript, negated bool, args []string)

// Run is [testscript.Run] with the project's rules: programs need `exec`, the update switch applies,
// and a command of params.Cmds refuses `!`, which it would otherwise ignore.
func Run(t *testing.T, params testscript.Params) {
	commands := Commands{}
	for name, command := range params.Cmds {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			refuseNegation(ts, name, negated)
			command(ts, false, args)
		}
	}
	params.Cmds = commands
	params.RequireExplicitExec = true
	params.UpdateScripts = testenv.Updating()
	testscript.Run(t, params)
}

func refuseNegation(ts *testscript.TestScript, name string, negated bool) {
	if negated {
		ts.Fatalf("unsupported: ! %s", name)
	}
}

// Exits is `exits CODE PROGRAM ARG...`: it runs a program that must end with exactly that code.
func Exits(ts *testscript.TestScript, negated bool, args []string) {
	refuseNegation(ts, "exits", negated)
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
