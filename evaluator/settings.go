package evaluator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apple/pkl-go/pkl"

	"fleetgen/internal/base/child"
	"fleetgen/internal/pkl/install"
)

// httpSettings is the `http` of the user's settings for Pkl: its proxy and its mirrors.
type httpSettings struct {
	Proxy struct {
		Address string
		NoProxy []string
	}
	Rewrites map[string]string
}

// settingsFile returns the path of the user's settings, or "" if there are none.
func settingsFile() string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	path := filepath.Join(home, ".pkl", "settings.pkl")
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}

// withPkl completes the setup for a run that has to start Pkl.
// Broken settings only earn a notice: they may be meant for a newer Pkl, and most fleets download nothing.
func (s setup) withPkl(ctx context.Context, program install.Program, notify func(string)) setup {
	s.Pkl, s.pklVersion = program.Command, program.Version
	if path := settingsFile(); path != "" {
		var err error
		s.HTTP, err = s.loadSettings(ctx, path)
		if err != nil && ctx.Err() == nil {
			notify(fmt.Sprintf("going on without the proxy and mirrors of %s: %v", path, err))
		}
	}
	return s
}

// loadSettings takes a Pkl process of its own. As in plain Pkl, the settings may read any file and variable,
// which the modules in the sandbox may not.
func (s setup) loadSettings(ctx context.Context, path string) (httpSettings, error) {
	command := child.Command{
		Args: slices.Concat(s.Pkl, []string{
			"eval", "--no-project", "--settings", "pkl:settings",
			"--allowed-modules", "pkl:,file:,repl:", "--allowed-resources", "env:,file:,prop:",
			"--expression", "new JsonRenderer {}.renderValue(http)", path,
		}),
		Limits: child.Limits{Time: max(s.Limits.Timeout, minStartTimeout), Memory: s.Limits.Memory, Output: 1 << 20},
	}
	stdout, stderr, err := command.Run(ctx)
	if err != nil {
		if strings.TrimSpace(stderr) != "" { // Pkl's words would quote the file, which may hold a password
			err = errors.New("it does not evaluate; `pkl eval` on it says why")
		}
		return httpSettings{}, err
	}
	var settings httpSettings
	if err := json.Unmarshal(stdout, &settings); err != nil {
		return httpSettings{}, err
	}
	if address := settings.Proxy.Address; address != "" && !isProxyAddress(address) {
		return httpSettings{}, errors.New("the proxy's address must be http://HOST[:PORT], with no login or path")
	}
	return settings, nil
}

// isProxyAddress is Pkl's own rule. Any other address would crash its server.
func isProxyAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Scheme == "http" && parsed.Hostname() != "" && parsed.Path == "" && parsed.User == nil
}

// overriddenBy gives a project's settings precedence one by one, as plain Pkl does.
func (h httpSettings) overriddenBy(project *pkl.ProjectEvaluatorSettingsHttp) httpSettings {
	if project == nil {
		return h
	}
	if project.Rewrites != nil {
		h.Rewrites = *project.Rewrites
	}
	if proxy := project.Proxy; proxy != nil && proxy.Address != nil {
		h.Proxy.Address = *proxy.Address
	}
	if proxy := project.Proxy; proxy != nil && proxy.NoProxy != nil {
		h.Proxy.NoProxy = *proxy.NoProxy
	}
	return h
}

func (h httpSettings) apply(options *pkl.Http) {
	options.Rewrites = h.Rewrites
	if h.Proxy.Address != "" {
		options.Proxy = &pkl.Proxy{Address: h.Proxy.Address, NoProxy: h.Proxy.NoProxy}
	}
}
