package argocd

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

const rerunVariable = "FLEETGEN_TEST_CONFINED"

func isRerun() bool { return os.Getenv(rerunVariable) != "" }

// rerunConfined runs this binary in a new network namespace, and returns its exit code.
// An error means that it did not start.
func rerunConfined() (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	// All temporary files go here, so that they are deleted even after a panic or a timeout.
	scratch, err := os.MkdirTemp("", "fleetgen-argocd-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)

	command := exec.Command(self, os.Args[1:]...)
	command.Env = append(os.Environ(), rerunVariable+"=1", "TMPDIR="+scratch)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{
		// The user namespace lets anyone make the network namespace.
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	// To Linux the parent is this thread, so it has to outlive the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := command.Start(); err != nil {
		return 0, err
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT)
	go func() {
		for received := range signals {
			_ = command.Process.Signal(received) // It may have exited already.
		}
	}()
	if err := command.Wait(); err != nil {
		fmt.Fprintln(os.Stderr, "the confined tests:", err)
	}
	return command.ProcessState.ExitCode(), nil
}

// raiseLoopback switches on the one interface of a new network namespace. It refuses any other namespace.
func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, found := range interfaces {
		if found.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is set, but the interface %s is already up", rerunVariable, found.Name)
		}
	}
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	return errors.Join(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request), unix.Close(socket))
}
