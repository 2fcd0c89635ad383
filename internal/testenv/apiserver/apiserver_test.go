package apiserver

import (
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"fleetgen/internal/testenv"
)

func TestServer(t *testing.T) {
	server := ForTest(t)
	listSecrets := func(config *rest.Config) error {
		_, err := (&Server{Config: config}).Get(t.Context(), "/api/v1/secrets")
		return err
	}

	admin, err := clientcmd.RESTConfigFromKubeConfig(server.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	if err := listSecrets(admin); err != nil {
		t.Errorf("the administrator: %v", err)
	}
	nobody, text, err := server.AddUser("nobody")
	if err != nil {
		t.Fatal(err)
	}
	if err := listSecrets(nobody); !apierrors.IsForbidden(err) {
		t.Errorf("a user without roles: %v", err)
	}

	if nobody, err = clientcmd.RESTConfigFromKubeConfig(text); err != nil {
		t.Fatal(err)
	}
	if err := listSecrets(nobody); !apierrors.IsForbidden(err) {
		t.Errorf("the kubeconfig of a user without roles: %v", err)
	}
	t.Run("custom resources", func(t *testing.T) { checkCustomResources(t, server) })

	addresses := 0
	for _, arg := range childArguments(t) {
		flag, value, _ := strings.Cut(arg, "=")
		if !strings.HasSuffix(flag, "-address") && !strings.HasSuffix(flag, "-urls") && flag != "--etcd-servers" {
			continue
		}
		addresses++
		if host, _, err := net.SplitHostPort(strings.TrimPrefix(value, "http://")); err == nil {
			value = host
		}
		if !net.ParseIP(value).IsLoopback() {
			t.Errorf("%s is not on loopback", arg)
		}
	}
	if addresses < 6 {
		t.Errorf("only %d addresses are given; the others take defaults that may not be loopback", addresses)
	}
}

func checkCustomResources(t *testing.T, server *Server) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`
	const widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a, namespace: new}\n"
	if err := server.InstallCRD(t.Context(), []byte(crd)); err != nil {
		t.Fatal(err)
	}
	if err := server.Create(
		t.Context(),
		[]byte(widget+"size: 1"),
	); err == nil ||
		!strings.Contains(err.Error(), `unknown field "size"`) {
		t.Errorf("an unknown field gave %v", err)
	}
	if err := server.Validate(t.Context(), []byte(widget)); err != nil {
		t.Error(err)
	}
	if err := server.Create(t.Context(), []byte(widget)); err != nil {
		t.Errorf("after a dry run: %v", err)
	}
	if _, err := server.Get(t.Context(), "/apis/example.com/v1/namespaces/new/widgets/a"); err != nil {
		t.Error(err)
	}
}

func childArguments(t *testing.T) (arguments []string) {
	table, err := exec.CommandContext(t.Context(), testenv.Program(t, "ps"), "-A", "-ww", "-o", "ppid=,args=").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); fields[0] == strconv.Itoa(os.Getpid()) {
			arguments = append(arguments, fields[1:]...)
		}
	}
	return arguments
}
