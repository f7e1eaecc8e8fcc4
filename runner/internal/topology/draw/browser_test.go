package draw

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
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
	const patience = 5 * time.Minute
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program(t, "chromium", "chromium-browser", "google-chrome")), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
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
		if difference := cmp.Diff([]string{"GET /"}, slices.Compact(events)); difference != "" {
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

// save presses the button, and returns the file. The page keeps it as `saved`.
func (b browser) save() string {
	b.t.Helper()
	evaluate[bool](b, `URL.createObjectURL = (file) => { window.saved = file; return "#"; }, HTMLAnchorElement.prototype.click = () => {}, true`)
	b.click("#save")
	return evaluate[string](b, `saved.text()`)
}

// expectFocus checks that what has the keyboard is what selector finds, and is in view.
func (b browser) expectFocus(selector string) {
	b.t.Helper()
	script := `((e, { left, right, top, bottom } = e.getBoundingClientRect()) =>
		e.matches(%q) && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight ? "" : e.outerHTML.slice(0, 200))(document.activeElement)`
	if other := evaluate[string](b, fmt.Sprintf(script, selector)); other != "" {
		b.t.Errorf("the focus is not on a visible %s, but on %s", selector, other)
	}
}

// program returns the path of the first that is installed. Outside CI, the test is skipped without one.
func program(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("skipped: %s is not on PATH", names[0])
	return ""
}

// await waits for a page that is still loading to have what selector finds.
func (b browser) await(selector string) {
	b.t.Helper()
	for b.ctx.Err() == nil {
		if found, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf(`!!document.querySelector(%q)`, selector))); found {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	b.t.Fatalf("%s never came", selector)
}

// search presses "/" and types. The driver would also type the slash itself, which a browser does not once the page has taken the key.
func (b browser) search(keys string) {
	b.t.Helper()
	evaluate[bool](b, `document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "/", bubbles: true}))`)
	b.do(chromedp.KeyEvent(keys))
}
