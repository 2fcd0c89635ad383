// Package input reads ApplicationSets and cluster registries from users' files.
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
