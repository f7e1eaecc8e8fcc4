package draw

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// fleet has a Service, a Deployment and a ConfigMap for each app.
func fleet(namespaces, apps int) *builder {
	set := newSet("k8s")
	for i := range namespaces * apps {
		namespace, name := fmt.Sprint("team-", i/apps), fmt.Sprint("app-", i)
		deployment := set.add("Deployment", namespace, name)
		set.link(set.add("Service", namespace, name), "selects", deployment)
		set.link(deployment, "mounts", set.add("ConfigMap", namespace, name))
	}
	return set
}

const placeOfScene = `document.querySelector(".scene").getAttribute("transform") + document.querySelectorAll(".node").length`

func TestJourneys(t *testing.T) {
	tab := startBrowser(t)
	for name, journey := range map[string]func(*testing.T, browser){
		"by keyboard to an object's surroundings and back": byKeyboard,
		"a double-click where the panel opens":             doubleClick,
		"the worst set comes first, and Back returns":      amongSets,
		"matches that are hidden or off screen":            hiddenMatches,
		"findings at targets, stacks and arrows":           findingsEverywhere,
		"names that look alike":                            lookAlikes,
		"a large set opens by namespace":                   largeSet,
		"the saved picture, outside a browser":             savedPicture,
	} {
		t.Run(name, func(t *testing.T) { journey(t, tab) })
	}
}

func byKeyboard(t *testing.T, tab browser) {
	b := tab.open(t, pictureOf(fleet(2, 15)))
	b.search("deploy/app-1" + kb.Enter)
	b.expect("#matches, .selected text", "1 of 11", "Deployment", "app-1")
	b.expectFocus(".selected")
	before := evaluate[string](b, placeOfScene)
	b.do(chromedp.KeyEvent("f"))
	b.expect(".node .kind", "ConfigMap", "Deployment", "Service")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.expectFocus(`[data-id="ConfigMap/team-0/app-1"]`)
	b.do(chromedp.KeyEvent(kb.Escape))
	if after := evaluate[string](b, placeOfScene); after != before {
		t.Errorf("Escape led to %s, not to %s", after, before)
	}
	b.expectFocus(`[data-id="Deployment/team-0/app-1"]`)
	b.do(chromedp.KeyEvent("n"))
	b.expect(".selected .name", "app-10")
	b.do(chromedp.KeyEvent(kb.Tab))
	b.expectFocus("#panel .close")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.expectFocus("#canvas")
}

func doubleClick(t *testing.T, tab browser) {
	b := tab.open(t, pictureOf(fleet(1, 30)))
	at := evaluate[[]float64](b, `[...document.querySelectorAll(".card")].map((e) => e.getBoundingClientRect()).map((r) => [r.right - 9, r.top + 9]).sort((a, b) => b[0] - a[0])[0]`)
	if at[0] < 1100 {
		t.Fatalf("no card lies under the panel: %v", at)
	}
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.expect(".node .kind", "ConfigMap", "Deployment", "Service")
}

func amongSets(t *testing.T, tab browser) {
	dev, prod := newSet("platform/clusters/europe/dev"), newSet("platform/clusters/europe/prod")
	dev.add("Deployment", "shop", "healthy")
	broken := prod.add("Deployment", "shop", "broken")
	picture := pictureOf(dev, prod)
	picture.Findings = []manifest.Finding{{Rule: "a", Severity: manifest.Error, Object: broken, Sets: []string{prod.Set.Name}}}
	b := tab.open(t, picture)
	shown := func(want string) {
		t.Helper()
		if got := evaluate[string](b, `document.querySelector("option:checked").text + " " + document.querySelector(".name").textContent`); got != want {
			t.Errorf("the page shows %q, not %q", got, want)
		}
	}
	shown("prod (1 error) broken")
	evaluate[bool](b, `{ const sets = document.getElementById("sets"); sets.selectedIndex = 0; sets.dispatchEvent(new Event("change")) }`)
	b.do(chromedp.Navigate("about:blank"))
	// The page may be gone before it answers. NavigateBack is no help: it waits for a load, and a restored page has none.
	_, _ = chromedp.Run(b.ctx, chromedp.Evaluate[bool](`history.back(), true`))
	b.await(".name")
	shown("dev healthy")
}

func hiddenMatches(t *testing.T, tab browser) {
	set := fleet(1, 20)
	for _, object := range set.Set.Objects {
		object.Origin = file("platform/clusters/" + object.Name + ".yaml")
	}
	b := tab.open(t, pictureOf(set))
	b.do(chromedp.KeyEvent("++++++"))
	b.search("clusters")
	b.expect("#matches", "0 found")
	b.do(chromedp.KeyEvent(kb.Escape + "svc/app-19"))
	if at := b.box(".found"); at.X < 0 || at.Y < 0 || at.X+at.Width > 1020 || at.Y+at.Height > 900 {
		t.Errorf("the match is at %v", at)
	}
	b.click("#legend .config")
	b.search("cm/app-19")
	b.expect("#panel li", "ConfigMap/app-19 in team-0")
	b.click("#panel li button")
	b.expect(".selected text", "ConfigMap", "app-19")
}

// file is an origin that puts every field in one file.
type file string

func (f file) Locate(manifest.Path) manifest.Location { return manifest.Location{File: string(f)} }

func findingsEverywhere(t *testing.T, tab browser) {
	set := newSet("k8s")
	cart, release := set.add("Deployment", "shop", "cart"), set.add("HelmRelease", "shop", "cache")
	set.lack(cart, "mounts", ref("Secret", "shop", "token"))
	set.link(cart, "env", set.add("ConfigMap", "shop", "settings"))
	set.link(cart, "runs as", set.add("ServiceAccount", "shop", "cart"))
	var job *manifest.Object
	for i := range 5 {
		job = set.add("Job", "shop", fmt.Sprint("task-", i))
	}
	picture := pictureOf(set)
	finding := func(object *manifest.Object, message string, about *manifest.Reference) manifest.Finding {
		return manifest.Finding{Rule: "a", Severity: manifest.Warning, Message: message, Object: object, Reference: about, Sets: []string{"k8s"}}
	}
	picture.Findings = []manifest.Finding{
		finding(cart, "no such Secret", &manifest.Reference{Kind: "Secret", Name: "token", Absent: true}),
		finding(cart, "no such key", &manifest.Reference{Kind: "ConfigMap", Name: "settings"}), finding(job, "no limits", nil),
	}
	picture.Gaps = []manifest.Gap{{Kind: manifest.GapChart, What: "cache 1.0", Finding: finding(release, "", nil)}}
	b := tab.open(t, picture)
	b.expect(".edge.broken .label", "env", "mounts")
	b.expect(".edge:not(.broken) .label", "runs as")
	b.click(".missing .card")
	b.expect("#panel li p", "warning a", "no such Secret")
	b.click(".stack .card")
	b.expect("#panel li p", "warning a", "no limits")
	b.expect(".delivery .kind, #gaps", "1 gap", "HelmRelease · 1 gap")
	b.click("#gaps")
	b.expect("#panel li p", "chart cache 1.0")
}

func lookAlikes(t *testing.T, tab browser) {
	set := newSet("k8s")
	for _, region := range []string{"east", "west"} {
		set.add("Job", "shop", "").Value = map[string]any{"metadata": map[string]any{"generateName": "migrate-"}}
		set.add("Deployment", "shop", "payments-reconciliation-"+region+"-background-worker-canary")
	}
	tab.open(t, pictureOf(set)).expect(".name", "paymen…on-east-…", "paymen…on-west-…", "migrate-*", "migrate-* (2)")
}

func largeSet(t *testing.T, tab browser) {
	b := tab.open(t, pictureOf(fleet(3, 120)))
	b.expect(".node text", "360 objects", "team-0", "360 objects", "team-1", "360 objects", "team-2")
	b.click(".card")
	b.click(`[data-id="group app-0 – app-1"] .card`)
	b.expect(".workloads .name", "app-0", "app-1")
	b.do(chromedp.KeyEvent(kb.Escape + kb.Escape))
	b.search("deploy/app-300" + kb.Enter)
	b.expect(".node .kind", "ConfigMap", "Deployment", "Service")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.expect(".found .name", "team-2")
}

func savedPicture(t *testing.T, tab browser) {
	convert := exec.Command(program(t, "rsvg-convert"))
	b := tab.open(t, shopPicture())
	b.click(cartCard)
	convert.Stdin = strings.NewReader(b.save())
	data, err := convert.Output()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	pixels := map[string]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixel := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			pixels[fmt.Sprintf("%02x%02x%02x", pixel.R, pixel.G, pixel.B)]++
		}
	}
	for what, colour := range map[string]string{"lane": "f6f8fa", "missing target": "ffebe9", "workload": "4f46e5", "lit arrow": "0969da"} {
		if pixels[colour] < 20 {
			t.Errorf("%d pixels have the colour of a %s", pixels[colour], what)
		}
	}
	if pixels["000000"] > 0 {
		t.Errorf("%d pixels are black", pixels["000000"])
	}
}
