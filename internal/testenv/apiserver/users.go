package apiserver

import (
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// AddUser returns the configuration and kubeconfig of a user who may do only what RBAC grants.
// The administrator impersonates them, because the server reads its token file only once.
func (s *Server) AddUser(name string, groups ...string) (*rest.Config, []byte, error) {
	config := rest.CopyConfig(s.Config)
	config.Impersonate = rest.ImpersonationConfig{UserName: name, Groups: groups}
	text, err := kubeconfig(name, config)
	return config, text, err
}

// adminConfig sets no Proxy: Go never proxies loopback, and with one, clients would not share connections.
func adminConfig(host, token string, certificate []byte) *rest.Config {
	return &rest.Config{
		Host:            host,
		BearerToken:     token,
		TLSClientConfig: rest.TLSClientConfig{CAData: certificate},
		QPS:             -1,
	}
}

func kubeconfig(user string, config *rest.Config) ([]byte, error) {
	const name = "test"
	return clientcmd.Write(api.Config{
		CurrentContext: name,
		Contexts:       map[string]*api.Context{name: {Cluster: name, AuthInfo: user}},
		Clusters:       map[string]*api.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos: map[string]*api.AuthInfo{user: {
			Token: config.BearerToken, Impersonate: config.Impersonate.UserName, ImpersonateGroups: config.Impersonate.Groups,
		}},
	})
}
