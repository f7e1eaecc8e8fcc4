// Package web is the runner's one way to the network: an HTTP client that follows mirrors, keeps logins to their hosts, and gives up in time.
package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const (
	mostRedirects = 10
	dialTimeout   = 15 * time.Second
)

// ErrPlainHTTP refuses an address whose answer anyone on the way could change.
var ErrPlainHTTP = errors.New("only https URLs are read, except on this machine")

// NewClient returns a client for one run. It remembers the hosts that cannot be reached.
func NewClient(mirrors Mirrors) *http.Client {
	base := &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSHandshakeTimeout: dialTimeout, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 8,
	}
	return &http.Client{
		Transport: &guard{mirrors: mirrors, next: &patient{next: base, pause: firstPause, silence: longestSilence}},
		CheckRedirect: func(_ *http.Request, earlier []*http.Request) error {
			if len(earlier) >= mostRedirects {
				return fmt.Errorf("it redirects more than %d times", mostRedirects)
			}
			return nil
		},
	}
}

// StatusError is an answer other than the thing that was asked for.
type StatusError int

func (e StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(e), http.StatusText(int(e)))
}

// Get returns the body at an address. login may be nil.
func Get(ctx context.Context, client *http.Client, address string, login *url.Userinfo) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return nil, errors.New("it is not a valid URL")
	}
	if password, _ := login.Password(); login != nil {
		request.SetBasicAuth(login.Username(), password)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, Cause(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, StatusError(response.StatusCode)
	}
	body, err := source.ReadStream(response.Body)
	if err == nil && strings.HasPrefix(http.DetectContentType(body), "text/html") {
		return nil, errors.New("it is a web page; use the address of the raw file")
	}
	return body, err
}

// Cause leaves out the URL that the client adds to an error, since that may hold a token.
func Cause(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}

// IsLoopback reports whether an address never leaves the machine.
func IsLoopback(address *url.URL) bool {
	return address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}

// SameHost reports whether two addresses have the same scheme, host and port.
func SameHost(a, b string) bool {
	first, firstErr := url.Parse(a)
	second, secondErr := url.Parse(b)
	return firstErr == nil && secondErr == nil && originOf(first) == originOf(second)
}

func originOf(address *url.URL) string {
	return strings.ToLower(address.Scheme + "://" + strings.TrimSuffix(address.Host, ":443"))
}

// guard decides where a request goes, and what it may carry there. It sees every step of a redirect.
type guard struct {
	mirrors Mirrors
	next    http.RoundTripper
}

func (g *guard) RoundTrip(asked *http.Request) (*http.Response, error) {
	target, err := url.Parse(g.mirrors.Apply(asked.URL.String()))
	if err != nil {
		return nil, errors.New("with its mirror it is not a valid URL")
	}
	strayed, fromOutside := originOf(target) != originOf(asked.URL), false
	for earlier := asked.Response; earlier != nil; earlier = earlier.Request.Response {
		strayed = strayed || originOf(earlier.Request.URL) != originOf(target)
		fromOutside = fromOutside || earlier.Request.URL.Scheme != "http"
	}
	isPlain := target.Scheme != "https"
	switch {
	case isPlain && asked.Response != nil && (fromOutside || !IsLoopback(target)):
		return nil, fmt.Errorf("it redirects to %s, and %w", originOf(target), ErrPlainHTTP)
	case isPlain && (target.Scheme != "http" || !IsLoopback(target)):
		return nil, ErrPlainHTTP
	case strayed && asked.Method != http.MethodGet && asked.Method != http.MethodHead:
		return nil, fmt.Errorf("it would send a request, which may hold a login, on to %s", originOf(target))
	}
	request := asked.Clone(asked.Context())
	request.URL, request.Host = target, target.Host
	request.Header.Set("User-Agent", strings.TrimSpace(request.Header.Get("User-Agent")+" crosscheck"))
	request.Header.Del("Referer")
	if strayed {
		request.Header.Del("Authorization")
	}
	if password, has := target.User.Password(); has && request.Header.Get("Authorization") == "" {
		request.SetBasicAuth(target.User.Username(), password)
	}
	response, err := g.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	// The client would resolve a relative redirect against the address that it asked for.
	if location, err := response.Location(); err == nil {
		response.Header.Set("Location", location.String())
	}
	return response, nil
}
