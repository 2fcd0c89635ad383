package syntax

// For the tests that need package edit, which imports this one.
var (
	Outlines  = outlines
	WriteFile = write
)
