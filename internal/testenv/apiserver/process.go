package apiserver

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const logTailLines = 20

type process struct {
	command *exec.Cmd
	log     string
	exited  chan struct{}
	waitErr error
}

// run starts a program in the server's directory, where its log goes too.
func (s *Server) run(program string, args ...string) error {
	p := &process{
		command: exec.Command(program, args...),
		log:     filepath.Join(s.dir, filepath.Base(program)+".log"),
		exited:  make(chan struct{}),
	}
	log, err := os.Create(p.log)
	if err != nil {
		return err
	}
	p.command.Dir, p.command.Stdout, p.command.Stderr = s.dir, log, log
	// The caller's ETCD_* and proxy variables must not reconfigure the programs.
	p.command.Env = []string{}
	p.command.SysProcAttr = dieWithParent()
	started := make(chan error)
	go func() {
		// To Linux the parent is this thread, so it has to outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		started <- p.command.Start()
		p.waitErr = p.command.Wait()
	}()
	if err = <-started; err == nil {
		s.processes = append(s.processes, p)
	}
	return errors.Join(err, log.Close())
}

// kill skips the graceful shutdown, which takes seconds to save data that is about to be deleted.
func (p *process) kill() {
	_ = p.command.Process.Kill() // It may have exited already.
	<-p.exited
}

// exitError is nil while the program runs.
func (p *process) exitError() error {
	select {
	case <-p.exited:
		return p.failure("exited", p.waitErr)
	default:
		return nil
	}
}

func (p *process) failure(what string, cause error) error {
	log, err := os.ReadFile(p.log)
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	tail := strings.Join(lines[max(0, len(lines)-logTailLines):], "\n")
	return errors.Join(fmt.Errorf("%s %s; its log ends:\n%s", filepath.Base(p.command.Path), what, tail), cause, err)
}
