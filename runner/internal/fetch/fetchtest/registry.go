package fetchtest

import (
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/google/go-containerregistry/pkg/registry"
)

// The media types of the layers that Helm and Flux push.
const (
	ChartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
	FluxLayer  = "application/vnd.cncf.flux.content.v1.tar+gzip"
)

// Digest is that of content, as a registry spells it.
func Digest(content string) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content)))
}

// Push stores an artifact of one layer in the host's registry, and returns the digest of its manifest.
func (h *Host) Push(repository, tag, mediaType, packed string) string {
	h.t.Helper()
	if h.registry == nil {
		h.registry = registry.New(registry.Logger(log.New(io.Discard, "", 0)))
		h.Handle("v2/", h.registry.ServeHTTP)
	}
	const manifestType, config = "application/vnd.oci.image.manifest.v1+json", "{}"
	send := func(method, path, body string) {
		request, answer := httptest.NewRequest(method, "/v2/"+repository+path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Content-Type", manifestType)
		h.registry.ServeHTTP(answer, request)
		if answer.Code != http.StatusCreated {
			h.t.Fatalf("pushing %s: %d %s", repository, answer.Code, answer.Body)
		}
	}
	describe := func(mediaType, blob string) string {
		send(http.MethodPost, "/blobs/uploads/?digest="+Digest(blob), blob)
		return fmt.Sprintf(`{"mediaType": %q, "digest": %q, "size": %d}`, mediaType, Digest(blob), len(blob))
	}
	manifest := fmt.Sprintf(`{"schemaVersion": 2, "config": %s, "layers": [%s]}`, describe("application/vnd.cncf.helm.config.v1+json", config), describe(mediaType, packed))
	send(http.MethodPut, "/manifests/"+tag, manifest)
	return Digest(manifest)
}

// RequireToken closes the registry to all but this user, who trades the password for a token as on public registries.
func (h *Host) RequireToken(user, password string) {
	const token = "let-me-in"
	h.Put("token", `{"token": "`+token+`"}`)
	h.RequireLogin("token", user, password)
	h.Handle("v2/", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "Bearer "+token {
			h.registry.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", `Bearer realm="`+h.URL+`/token",service="registry"`)
		w.WriteHeader(http.StatusUnauthorized)
	})
}
