package client

import (
	"sync"

	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // the one auth-provider that kubectl still has
	"k8s.io/client-go/rest"
)

// useAuthProvider gives all clusters of one user the same provider.
// client-go would make one for each cluster, and each would spend the same refresh token.
func useAuthProvider(config *rest.Config, user string) error {
	provider, err := rest.GetAuthProvider(user, config.AuthProvider, oneAtATime{config.AuthConfigPersister})
	if err != nil {
		return err
	}
	config.AuthProvider = nil
	config.Wrap(provider.WrapTransport)
	return nil
}

// oneAtATime stores renewed tokens in the kubeconfig, whose lock makes a second writer fail instead of wait.
type oneAtATime struct {
	rest.AuthProviderConfigPersister
}

var storingTokens sync.Mutex

func (o oneAtATime) Persist(settings map[string]string) error {
	storingTokens.Lock()
	defer storingTokens.Unlock()
	return o.AuthProviderConfigPersister.Persist(settings)
}
