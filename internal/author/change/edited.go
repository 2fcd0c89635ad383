package change

// Edited is a source file before and after a change. A side on which there is no file is empty.
type Edited struct {
	Path     string // absolute
	Old, New string
	// Secret means that the lines that differ may spell out a secret, and are not to be shown.
	Secret bool
}
