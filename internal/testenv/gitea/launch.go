package gitea

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"fleetgen/internal/testenv/daemon"
)

const (
	// patience is generous because a busy machine can take many times the usual few seconds.
	patience     = 2 * time.Minute
	pollInterval = 50 * time.Millisecond

	// Gitea refuses to run as root, so root's tests run it as this user.
	nobody = 65534
)

// By default Gitea listens on every address, serves SSH, and asks other hosts for updates and avatars.
const settings = `[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[1]s
ROOT_URL = http://127.0.0.1:%[1]s/
OFFLINE_MODE = true
DISABLE_SSH = true
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[actions]
ENABLED = false
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
[service]
DISABLE_REGISTRATION = true
REQUIRE_SIGNIN_VIEW = true
[log]
LEVEL = Warn
[repository.signing]
TRUSTED_SSH_KEYS = %[2]s
`

type programs struct{ gitea, git, keygen string }

func (s *Server) launch(ctx context.Context, found programs) (err error) {
	if s.dir, err = os.MkdirTemp("", "fleetgen-gitea-"); err != nil {
		return err
	}
	if err := s.configure(found); err != nil {
		return err
	}
	if os.Getuid() == 0 {
		if found.gitea, err = s.handOver(found.gitea); err != nil {
			return err
		}
	}
	if s.process, err = daemon.Start(s.command(found, "web")); err != nil {
		return err
	}
	if err := s.await(ctx); err != nil {
		return err
	}
	return errors.Join(s.addAccount(ctx, found, Owner), s.addAccount(ctx, found, Bot))
}

func (s *Server) configure(found programs) error {
	ports, err := daemon.FreePorts(1)
	if err != nil {
		return err
	}
	s.URL = "http://127.0.0.1:" + ports[0]
	s.SigningKey = filepath.Join(s.dir, "signing-key")
	if err := run(exec.Command(found.keygen, "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", s.SigningKey)); err != nil {
		return err
	}
	publicKey, err := os.ReadFile(s.SigningKey + ".pub")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.dir, "app.ini"), fmt.Appendf(nil, settings, ports[0], publicKey), 0o600)
}

// handOver gives the directory to nobody, with a copy of the program, since root's checkout may be closed to others.
func (s *Server) handOver(program string) (copied string, err error) {
	copied = filepath.Join(s.dir, "gitea")
	return copied, errors.Join(
		run(exec.Command("cp", program, copied)),
		os.Chown(copied, nobody, nobody),
		os.Chown(filepath.Join(s.dir, "app.ini"), nobody, nobody),
		os.Chown(s.dir, nobody, nobody),
	)
}

func (s *Server) command(found programs, args ...string) *exec.Cmd {
	command := exec.Command(found.gitea, append([]string{"--config", filepath.Join(s.dir, "app.ini")}, args...)...)
	command.Dir = s.dir
	command.Env = []string{
		"GITEA_WORK_DIR=" + s.dir, "HOME=" + s.dir, "TMPDIR=" + s.dir,
		"PATH=" + filepath.Dir(found.git) + ":/usr/bin:/bin",
	}
	if os.Getuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func (s *Server) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		_, notReady := s.callAs(ctx, "", "", http.MethodGet, "healthz", "")
		if err := s.process.ExitError(); err != nil || notReady == nil {
			return err
		}
		if ctx.Err() != nil {
			return s.process.Failure("is not ready", notReady)
		}
		time.Sleep(pollInterval)
	}
}

func run(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", filepath.Base(command.Path), err, output)
	}
	return nil
}
