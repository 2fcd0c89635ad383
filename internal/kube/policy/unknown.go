package policy

import (
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Need is what an expression or a selector depends on, and only the cluster has.
type Need int64

// The needs.
const (
	NeedsUser Need = iota + 1
	NeedsAuthorizer
	NeedsNamespace
	NeedsParams
	NeedsAssigned
	NeedsConversion
	NeedsLabels
)

var needs = map[Need]string{
	NeedsUser:       "the user, or the options of their request",
	NeedsAuthorizer: "the authorizer",
	NeedsNamespace:  "a Namespace that the fleet does not render",
	NeedsParams:     "parameters that the fleet does not render",
	NeedsAssigned:   "a value that the server assigns",
	NeedsConversion: "the object in another API version",
	NeedsLabels:     "the cluster's labels, which this version of the templates does not give",
}

func (n Need) String() string { return needs[n] }

// value stands for what is needed. CEL carries it through an expression, unless the result is the same whatever it is.
func (n Need) value() ref.Val { return types.NewUnknown(int64(n), nil) }

// needOf is 0 for a value that is known.
func needOf(value ref.Val) Need {
	if unknown, isUnknown := value.(*types.Unknown); isUnknown {
		return Need(slices.Min(unknown.IDs()))
	}
	return 0
}
