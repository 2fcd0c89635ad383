//go:build !linux

package files

import "errors"

func openUnlinked(string) (descriptor int, err error) { return 0, errors.ErrUnsupported }
