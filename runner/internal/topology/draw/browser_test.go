package draw

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// browser drives one tab of a real Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	t.Helper()
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	if program == "" && os.Getenv("CI") == "true" {
		t.Fatal("chromium is not on PATH")
	}
	if program == "" {
		t.Skip("skipped: chromium is not on PATH")
	}

	const patience = 5 * time.Minute
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.WindowSize(1400, 900), chromedp.StartTimeout(patience),
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, expire := context.WithTimeout(context.Background(), patience)
	t.Cleanup(expire)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return browser{t, ctx}
}

// open shows a picture. When the test ends, the page must have been the only request, and the console silent.
func (b browser) open(t *testing.T, picture Picture) browser {
	t.Helper()
	b.t = t
	page := render(t, "html", picture)
	var lock sync.Mutex
	var events []string
	record := func(event string) {
		lock.Lock()
		defer lock.Unlock()
		events = append(events, event)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		record("GET " + request.URL.Path)
		if _, err := fmt.Fprint(w, page); err != nil {
			t.Error(err)
		}
	}))
	b.do()
	listening, stop := context.WithCancel(b.ctx)
	messages := chromedp.Console(listening)
	var listener sync.WaitGroup
	listener.Go(func() {
		for message, err := range messages {
			if err == nil {
				record(fmt.Sprintf("%+v", message))
			}
		}
	})
	t.Cleanup(func() {
		stop()
		listener.Wait()
		server.Close()
		if difference := cmp.Diff([]string{"GET /"}, events); difference != "" {
			t.Error(difference)
		}
	})
	b.do(chromedp.Navigate(server.URL))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

type box struct{ X, Y, Width, Height float64 }

func (b browser) box(selector string) box {
	b.t.Helper()
	found := evaluate[[]float64](b, fmt.Sprintf(`(({x, y, width, height}) => [x, y, width, height])(document.querySelector(%q).getBoundingClientRect())`, selector))
	return box{found[0], found[1], found[2], found[3]}
}

// click uses the mouse, so that it fails on what is hidden or covered.
func (b browser) click(selector string) {
	b.t.Helper()
	at := b.box(selector)
	b.do(chromedp.MouseClickXY(at.X+at.Width/2, at.Y+at.Height/2))
}

// expect compares the text of the visible elements that selector finds.
func (b browser) expect(selector string, want ...string) {
	b.t.Helper()
	got := evaluate[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.getClientRects().length).map((e) => e.textContent)`, selector))
	if difference := cmp.Diff(want, got, cmpopts.EquateEmpty()); difference != "" {
		b.t.Errorf("%s: %s", selector, difference)
	}
}
