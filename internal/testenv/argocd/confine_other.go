//go:build !linux

package argocd

import "errors"

var errNotLinux = errors.New("only Linux has them")

func isRerun() bool { return false }

func rerunConfined() (int, error) { return 0, errNotLinux }

func raiseLoopback() error { return errNotLinux }
