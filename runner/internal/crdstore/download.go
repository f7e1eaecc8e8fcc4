package crdstore

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const (
	downloadTimeout = 2 * time.Minute
	mostRedirects   = 10
)

var errNotHTTPS = errors.New("only https URLs are read, since a CRD decides what passes the check")

// download reads the manifests, or the packaged chart, at a URL.
func download(ctx context.Context, origin string, options load.Options) ([]*manifest.Object, error) {
	name := displayName(origin)
	body, err := fetch(ctx, origin)
	if err != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return nil, fmt.Errorf("cannot download %s: %w", name, err)
	}
	if !strings.HasSuffix(name, ".tgz") {
		result := parse.Manifests(name, body)
		return result.Objects, firstError(result.Findings)
	}
	folder, err := os.MkdirTemp("", "crosscheck-")
	if err != nil {
		return nil, fmt.Errorf("cannot unpack %s: %w", name, err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	chart := filepath.Join(folder, "chart.tgz")
	if err := os.WriteFile(chart, body, 0o600); err != nil {
		return nil, fmt.Errorf("cannot unpack %s: %w", name, err)
	}
	options.Tree = source.Disk(options.ValueFiles...) // The archive lies outside any --root, and cannot refer to other files.
	return readPath(ctx, chart, options)
}

func fetch(ctx context.Context, origin string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, origin, http.NoBody)
	if err != nil {
		return nil, err
	}
	if request.URL.Scheme != "https" && !isLocalHTTP(request.URL) {
		return nil, errNotHTTPS
	}
	client := http.Client{Timeout: downloadTimeout, CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	body, err := source.ReadStream(response.Body)
	if err == nil && strings.HasPrefix(http.DetectContentType(body), "text/html") {
		return nil, errors.New("it is a web page; use the address of the raw file")
	}
	return body, err
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= mostRedirects {
		return fmt.Errorf("it redirects more than %d times", mostRedirects)
	}
	if next.URL.Scheme != "https" && (!isLocalHTTP(next.URL) || !isLocalHTTP(earlier[len(earlier)-1].URL)) {
		return fmt.Errorf("it redirects to %s, and %w", displayName(next.URL.String()), errNotHTTPS)
	}
	return nil
}

// isLocalHTTP allows for `kubectl proxy`, which serves plain HTTP that never leaves the machine.
func isLocalHTTP(address *url.URL) bool {
	return address.Scheme == "http" && (address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback())
}

// displayName leaves out the parts of a URL that may hold a token.
func displayName(origin string) string {
	if origin == "-" {
		return "standard input"
	}
	if !strings.Contains(origin, "://") {
		return origin
	}
	address, err := url.Parse(origin)
	if err != nil {
		return "the URL"
	}
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
}
