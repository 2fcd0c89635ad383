// Package input holds the former names of what is now kube/input.
package input

import "fleetgen/internal/kube/input"

// These names have moved to kube/input.
type (
	Reader = input.Reader
	Item   = input.Item
)

const (
	Stdin     = input.Stdin
	StdinName = input.StdinName
)
