package fetch

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"

	"go.yaml.in/yaml/v2"
	"helm.sh/helm/v4/pkg/helmpath"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
)

// logins are those that `helm repo add`, `helm registry login` and `docker login` have stored.
type logins struct {
	repositories func() []helmRepository
	// registries answers a registry's challenge with the login of that very host.
	registries *auth.Client
}

type helmRepository struct {
	URL, Username, Password string
}

func newLogins(client *http.Client) *logins {
	stores := sync.OnceValue(registryStores)
	return &logins{
		repositories: sync.OnceValue(helmRepositories),
		registries: &auth.Client{Client: client, Cache: auth.NewCache(), Credential: func(ctx context.Context, host string) (auth.Credential, error) {
			for _, store := range stores() {
				// A credential helper that is missing or locked must not keep a public chart from being fetched.
				if login, err := credentials.Credential(store)(ctx, host); err == nil && login != auth.EmptyCredential {
					return login, nil
				}
			}
			return auth.EmptyCredential, nil
		}},
	}
}

// registryStores returns those that can be read, Helm's first.
func registryStores() (stores []credentials.Store) {
	if store, err := credentials.NewStore(cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry", "config.json")), credentials.StoreOptions{}); err == nil {
		stores = append(stores, store)
	}
	if store, err := credentials.NewStoreFromDocker(credentials.StoreOptions{}); err == nil {
		stores = append(stores, store)
	}
	return stores
}

func helmRepositories() []helmRepository {
	var file struct{ Repositories []helmRepository }
	data, _ := os.ReadFile(cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml")))
	_ = yaml.Unmarshal(data, &file) // Without the file there are no logins, and a repository that needs one says so.
	return file.Repositories
}

// ofRepository returns the login of the stored repository that an address lies in, or nil.
func (l *logins) ofRepository(address string) (login *url.Userinfo) {
	longest := 0
	for _, stored := range l.repositories() {
		prefix := strings.TrimSuffix(stored.URL, "/") + "/"
		if stored.Username+stored.Password != "" && len(prefix) > longest && strings.HasPrefix(address, prefix) && web.SameHost(address, prefix) {
			login, longest = url.UserPassword(stored.Username, stored.Password), len(prefix)
		}
	}
	return login
}
