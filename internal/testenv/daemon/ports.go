package daemon

import (
	"errors"
	"net"
	"strconv"
	"strings"
	"syscall"
)

// PortAttempts allows for another process taking a free port before our program binds it.
const PortAttempts = 5

// FreePorts returns ports on loopback that were free a moment ago.
func FreePorts(count int) (ports []string, err error) {
	for range count {
		listener, listenErr := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if listenErr != nil {
			return nil, listenErr
		}
		// Each stays open until all are chosen, so that they differ.
		defer func() { err = errors.Join(err, listener.Close()) }()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

// IsPortTaken reads the log that err quotes.
func IsPortTaken(err error) bool {
	return strings.Contains(err.Error(), syscall.EADDRINUSE.Error())
}
