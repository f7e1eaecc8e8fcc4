package web

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestMirrors(t *testing.T) {
	mirrors, err := ParseMirrors([]string{"https://=https://proxy.example/", "https://git.example/acme/=https://ci:token@git.example/acme/", "oci://ghcr.io/=oci://near.example/ghcr/"})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"https://host.example/index.yaml":            "https://proxy.example/host.example/index.yaml",
		"https://ann:secret@host.example/index.yaml": "https://proxy.example/host.example/index.yaml",
		"https://git.example/acme/apps":              "https://ci:token@git.example/acme/apps",
		"oci://ghcr.io/acme/web":                     "oci://near.example/ghcr/acme/web",
		"https://near.example/v2/ghcr/acme/web":      "https://near.example/v2/ghcr/acme/web",
		"oci://quay.io/acme/web":                     "oci://quay.io/acme/web",
	} {
		if got := mirrors.Apply(address); got != want || mirrors.Apply(got) != want {
			t.Errorf("%s leads to %s and then %s, want %s", address, got, mirrors.Apply(got), want)
		}
	}
	for _, pair := range []string{"https://", "=https://a.example", "https://=a.example", "https://=http://a.example/"} {
		if _, err := ParseMirrors([]string{pair}); err == nil {
			t.Errorf("%s is taken for a mirror", pair)
		}
	}
}

// answering stands in for the network.
type answering func(*http.Request) *http.Response

func (a answering) RoundTrip(request *http.Request) (*http.Response, error) {
	response := a(request)
	response.Request, response.Body = request, http.NoBody
	return response, nil
}

func TestPlainHTTPIsForLoopbackAlone(t *testing.T) {
	for _, test := range []struct {
		address, redirect string
		isRefused         bool
	}{
		{"http://localhost/a", "", false},
		{"http://localhost/a", "https://host.example/end", false},
		{"http://host.example/a", "", true},
		{"https://host.example/a", "http://host.example/end", true},
		{"https://host.example/a", "http://localhost/end", true},
	} {
		client := &http.Client{Transport: &guard{next: answering(func(request *http.Request) *http.Response {
			if test.redirect != "" && request.URL.Path != "/end" {
				return &http.Response{StatusCode: http.StatusFound, Header: http.Header{"Location": {test.redirect}}}
			}
			return &http.Response{StatusCode: http.StatusOK}
		})}}
		if _, err := Get(t.Context(), client, test.address, nil); errors.Is(err, ErrPlainHTTP) != test.isRefused {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestThePauseBeforeAnotherAttempt(t *testing.T) {
	p := &patient{pause: time.Second}
	for _, test := range []struct {
		attempt, status int
		retryAfter      string
		want            time.Duration
	}{
		{1, http.StatusTooManyRequests, "7", 7 * time.Second},
		{1, http.StatusServiceUnavailable, time.Now().Add(30 * time.Second).UTC().Format(http.TimeFormat), 30 * time.Second},
		{3, http.StatusBadGateway, "", 4 * time.Second},
		{1, http.StatusTooManyRequests, "3600", 0},
		{mostAttempts, http.StatusBadGateway, "", 0},
		{1, http.StatusNotFound, "", 0},
	} {
		pause, again := p.pauseAfter(test.attempt, &http.Response{StatusCode: test.status, Header: http.Header{"Retry-After": {test.retryAfter}}}, nil)
		if again != (test.want > 0) || again && (pause > test.want || pause < test.want*3/4) {
			t.Errorf("%+v: %s, %t", test, pause, again)
		}
	}
}

func TestAServerThatMisbehaves(t *testing.T) {
	var busy atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/busy":
			if w.Header().Set("Retry-After", "0"); busy.Add(1) < 3 {
				w.WriteHeader(http.StatusTooManyRequests)
			}
		case "/huge":
			w.Header().Set("Content-Length", "999999999999")
		case "/stalls":
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}
	}))
	defer server.Close()
	for path, want := range map[string]string{"/busy": "", "/huge": "larger than the limit", "/stalls": "the server was silent"} {
		transport := &patient{next: server.Client().Transport, silence: time.Minute}
		if path == "/stalls" {
			transport.silence = 20 * time.Millisecond
		}
		if _, err := Get(t.Context(), &http.Client{Transport: transport}, server.URL+path, nil); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
