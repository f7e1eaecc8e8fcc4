// Package fetchtest serves the protocols that `runner fetch` speaks on loopback: chart repositories, an OCI registry, and git over HTTP.
package fetchtest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Files maps paths to contents. A content of "-> target" makes a link.
type Files = map[string]string

// Host stands for every host at once: with its Mirrors, https://name/path is its /name/path.
type Host struct {
	*httptest.Server
	t *testing.T

	mutex    sync.Mutex
	handlers map[string]http.Handler
	indexes  map[string]map[string][]string
	requests []*http.Request
	registry http.Handler
}

// NewHost starts one that ends with the test.
func NewHost(t *testing.T) *Host {
	t.Helper()
	h := &Host{t: t, handlers: map[string]http.Handler{}, indexes: map[string]map[string][]string{}}
	h.Server = httptest.NewServer(http.HandlerFunc(h.serve))
	t.Cleanup(h.Close)
	return h
}

// Mirrors send every address to the host.
func (h *Host) Mirrors() []string {
	return []string{"https://=" + h.URL + "/", "http://=" + h.URL + "/", "oci://=" + h.URL + "/"}
}

func (h *Host) serve(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	h.requests = append(h.requests, r)
	handler, longest := http.NotFoundHandler(), 0
	for path, each := range h.handlers {
		if (path == r.URL.Path || strings.HasSuffix(path, "/") && strings.HasPrefix(r.URL.Path, path)) && len(path) > longest {
			handler, longest = each, len(path)
		}
	}
	h.mutex.Unlock()
	handler.ServeHTTP(w, r)
}

// Requests returns those that have come since it was last called.
func (h *Host) Requests() (requests []*http.Request) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	requests, h.requests = h.requests, nil
	return requests
}

// Handle answers a path, or all below one that ends in a slash. It returns the handler that it replaces.
func (h *Host) Handle(path string, handler http.HandlerFunc) (earlier http.Handler) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	earlier, h.handlers["/"+path] = h.handlers["/"+path], handler
	return earlier
}

// Put serves a file.
func (h *Host) Put(path, content string) {
	h.Handle(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(content)) })
}

// RequireLogin lets only this user have what is served at a path.
func (h *Host) RequireLogin(path, user, password string) {
	var open http.Handler
	open = h.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		if gotUser, gotPassword, _ := r.BasicAuth(); gotUser != user || gotPassword != password {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		open.ServeHTTP(w, r)
	})
}

// Publish adds a packaged chart to the Helm repository at a path.
func (h *Host) Publish(repository, name, version, packed string) {
	file := name + "-" + version + ".tgz"
	h.Put(repository+"/"+file, packed)
	h.List(repository, name, version, file, packed)
}

// List adds an entry to a repository's index, with the digest of packed.
func (h *Host) List(repository, name, version, url, packed string) {
	if h.indexes[repository] == nil {
		h.indexes[repository] = map[string][]string{}
	}
	entries := h.indexes[repository]
	entries[name] = append(entries[name], fmt.Sprintf("{name: %s, version: %s, urls: [%q], digest: '%x'}", name, version, url, sha256.Sum256([]byte(packed))))
	index := "apiVersion: v1\nentries:\n"
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		index += "  " + name + ": [" + strings.Join(entries[name], ", ") + "]\n"
	}
	h.Put(repository+"/index.yaml", index)
}

// Chart packages a chart, which gets a Chart.yaml unless it has one.
func Chart(name, version string, files Files) string {
	all := Files{name + "/Chart.yaml": fmt.Sprintf("apiVersion: v2\nname: %s\nversion: %s\n", name, version)}
	for path, content := range files {
		all[name+"/"+path] = content
	}
	return Archive(all)
}

// Archive makes a .tgz.
func Archive(files Files) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	entries := tar.NewWriter(zipped)
	var err error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if target, isLink := strings.CutPrefix(files[name], "-> "); isLink {
			err = errors.Join(err, entries.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		err = errors.Join(err, entries.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(files[name]))}))
		_, written := entries.Write([]byte(files[name]))
		err = errors.Join(err, written)
	}
	if err := errors.Join(err, entries.Close(), zipped.Close()); err != nil {
		panic(err)
	}
	return packed.String()
}
