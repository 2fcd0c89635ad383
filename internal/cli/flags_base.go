package cli

import (
	"github.com/spf13/cobra"
)

// revisionName is the value of --base.
type revisionName string

func (n *revisionName) Type() string   { return "REF" }
func (n *revisionName) String() string { return string(*n) }

func (n *revisionName) Set(text string) error {
	*n = revisionName(text)
	return nil
}

func addBaseFlag(command *cobra.Command, usage string) *revisionName {
	name := new(revisionName)
	command.Flags().Var(name, "base", usage)
	return name
}
