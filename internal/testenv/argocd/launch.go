package argocd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/cgi"
	"net/http/httptest"
	"os"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/testenv"
)

const crdFolder = "argocd/upstream/manifests/crds"

var programs = []string{
	"argocd", "bash", "etcd", "git", "helm", "kube-apiserver", "kube-controller-manager", "kubectl", "pkl", "redis-server",
}

func (r *Rig) start() (err error) {
	ctx := context.Background()
	if r.dir, err = os.MkdirTemp("", "rig-"); err != nil {
		return err
	}
	if err := r.setEnvironment(); err != nil {
		return err
	}
	steps := []func(context.Context) error{r.startHub, r.startSpoke, r.startGitServer, r.startRepoServer}
	if err := parallel.Each(ctx, len(steps), len(steps), func(i int) error { return steps[i](ctx) }); err != nil {
		return err
	}
	if err := r.writeKubeconfig(); err != nil {
		return err
	}
	for _, cluster := range r.Clusters() {
		// After the CRDs, since the garbage collector looks for new kinds only twice a minute.
		if err := errors.Join(r.register(ctx, cluster), r.startControllerManager(cluster)); err != nil {
			return err
		}
	}
	if err := r.startSetController(Namespace); err != nil {
		return err
	}
	return r.startApplicationController(ctx)
}

func (r *Rig) setEnvironment() error {
	pkl, err := testenv.Lookup("pkl")
	if err != nil {
		return err
	}
	helm, err := testenv.Lookup("helm")
	if err != nil {
		return err
	}
	r.env = []string{
		"PATH=" + testenv.ScriptPath(os.Getenv("PATH"), helm),
		"HOME=" + r.dir,
		"TMPDIR=" + r.dir,
		"LC_ALL=C",
		"KUBECONFIG=" + r.path("kubeconfig"),
		"PKL_EXEC=" + pkl,
		"FLEETGEN_PKL_SOURCE=none",
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"ARGOCD_SERVER=" + loopback + ":" + apiPort, "ARGOCD_OPTS=--plaintext",
	}
	return nil
}

func (r *Rig) startSpoke(context.Context) (err error) {
	r.Spoke, err = startCluster("eu-west-1")
	return err
}

func (r *Rig) startHub(ctx context.Context) (err error) {
	if r.Hub, err = startCluster("us-east-1"); err != nil {
		return err
	}
	for _, kind := range []string{"application", "applicationset", "appproject"} {
		path, err := testenv.LookupShared(crdFolder + "/" + kind + "-crd.yaml")
		if err != nil {
			return err
		}
		crd, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := r.Hub.Server.InstallCRD(ctx, crd); err != nil {
			return err
		}
	}
	return r.install(ctx, Namespace)
}

// install creates the objects that Argo CD expects in its namespace.
func (r *Rig) install(ctx context.Context, namespace string) error {
	const partOf = "labels: {app.kubernetes.io/part-of: argocd}"
	for _, object := range []string{
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: %s, ` + partOf + `}}`,
		`{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret, namespace: %s, ` + partOf + `},
		  stringData: {server.secretkey: test}}`,
		`{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: default, namespace: %s},
		  spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}],
		         clusterResourceWhitelist: [{group: "*", kind: "*"}]}}`,
	} {
		if err := r.Hub.Server.Create(ctx, fmt.Appendf(nil, object, namespace)); err != nil {
			return err
		}
	}
	return nil
}

// register creates the Secret that `argocd cluster add` would, with the administrator's token.
func (r *Rig) register(ctx context.Context, cluster *Cluster) error {
	type tls struct {
		CAData []byte `json:"caData"`
	}
	admin := cluster.Server.Config
	config, err := json.Marshal(struct {
		BearerToken string `json:"bearerToken"`
		TLS         tls    `json:"tlsClientConfig"`
	}{admin.BearerToken, tls{admin.CAData}})
	if err != nil {
		return err
	}
	const secret = `{apiVersion: v1, kind: Secret, stringData: {name: %[1]q, server: %[2]q, config: %[3]q},
		metadata: {name: %[1]q, namespace: %[4]q, labels: {argocd.argoproj.io/secret-type: cluster}}}`
	return r.Hub.Server.Create(ctx, fmt.Appendf(nil, secret, cluster.Name, admin.Host, config, Namespace))
}

func (r *Rig) writeKubeconfig() error {
	config := api.NewConfig()
	for _, cluster := range r.Clusters() {
		admin := cluster.Server.Config
		config.Clusters[cluster.Name] = &api.Cluster{Server: admin.Host, CertificateAuthorityData: admin.CAData}
		config.AuthInfos[cluster.Name] = &api.AuthInfo{Token: admin.BearerToken}
		config.Contexts[cluster.Name] = &api.Context{Cluster: cluster.Name, AuthInfo: cluster.Name}
	}
	config.Contexts[HubContext] = &api.Context{Cluster: r.Hub.Name, AuthInfo: r.Hub.Name, Namespace: Namespace}
	config.CurrentContext = HubContext
	return clientcmd.WriteToFile(*config, r.path("kubeconfig"))
}

// startGitServer serves from this process. `git daemon` is a child of `git`, and would outlive it.
func (r *Rig) startGitServer(context.Context) error {
	git, err := testenv.Lookup("git")
	if err != nil {
		return err
	}
	r.gitServer = httptest.NewServer(&cgi.Handler{
		Path: git,
		Args: []string{"http-backend"},
		Env:  []string{"GIT_PROJECT_ROOT=" + r.path("remotes"), "GIT_HTTP_EXPORT_ALL=1", "GIT_CONFIG_NOSYSTEM=1"},
	})
	return nil
}
