// Package gitea runs a real Gitea on loopback, for tests.
package gitea

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/daemon"
)

// The server's accounts. Each has the address NAME@example.com.
const (
	Owner = "owner"
	Bot   = "bot"
)

// Server is a running Gitea without repositories, which shows nothing without a login.
type Server struct {
	URL        string
	Tokens     map[string]string // by account, with every scope
	SigningKey string            // the file of a private SSH key whose signatures the server trusts

	dir     string
	process *daemon.Process
}

// ForTest starts a server that stops when the test ends.
func ForTest(t testing.TB) *Server {
	t.Helper()
	found := programs{
		gitea:  testenv.Program(t, "gitea"),
		git:    testenv.Program(t, "git"),
		keygen: testenv.Program(t, "ssh-keygen"),
	}
	for attempt := 1; ; attempt++ {
		server := &Server{Tokens: map[string]string{}}
		t.Cleanup(func() {
			if err := server.stop(); err != nil {
				t.Error(err)
			}
		})
		err := server.launch(t.Context(), found)
		if err == nil {
			return server
		}
		if !daemon.IsPortTaken(err) || attempt == daemon.PortAttempts {
			t.Fatalf("starting Gitea: %v", err)
		}
	}
}

func (s *Server) stop() error {
	if s.process != nil {
		s.process.Kill()
	}
	return os.RemoveAll(s.dir)
}

// Call sends a request below /api/ as the owner. Any status but a success is an error.
func (s *Server) Call(ctx context.Context, method, path, body string) ([]byte, error) {
	return s.callAs(ctx, Owner, s.Tokens[Owner], method, path, body)
}

func (s *Server) callAs(ctx context.Context, user, secret, method, path, body string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.URL+"/api/"+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if user != "" {
		request.SetBasicAuth(user, secret)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode/100 != 2 {
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return answer, err
}

func (s *Server) addAccount(ctx context.Context, found programs, name string) error {
	password := rand.Text()
	err := run(s.command(found, "admin", "user", "create", "--username", name, "--password", password,
		"--email", name+"@example.com", "--must-change-password=false"))
	if err != nil {
		return err
	}
	const wanted = `{"name": "test", "scopes": ["all"]}`
	answer, err := s.callAs(ctx, name, password, http.MethodPost, "v1/users/"+name+"/tokens", wanted)
	var token struct{ SHA1 string }
	err = errors.Join(err, json.Unmarshal(answer, &token))
	s.Tokens[name] = token.SHA1
	return err
}
