package problem

import "errors"

// Outcome adds to an error what it means for the run as a whole, such as "out/ is unchanged".
type Outcome struct {
	Err  error
	Line string // printed last
}

func (o Outcome) Error() string { return o.Err.Error() }
func (o Outcome) Unwrap() error { return o.Err }

// summariser is an error that can say how much failed.
type summariser interface {
	error
	Summary() string
}

// WithOutcome ends the report of a failure with how much failed, if err knows, and with its consequence.
func WithOutcome(err error, consequence string) error {
	if failure, counts := errors.AsType[summariser](err); counts {
		return Outcome{err, failure.Summary() + "; " + consequence}
	}
	return Outcome{err, consequence}
}
