package draw

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

//go:embed testdata/faults.js
var faultsScript string

func shopPicture() Picture {
	dev, prod := newSet("dev"), newSet("prod")
	service, cart := dev.add("Service", "shop", "front"), dev.add("Deployment", "shop", "cart")
	dev.link(service, "selects", cart)
	dev.lack(cart, "mounts", ref("Secret", "shop", "token"))
	dev.add("Job", "batch", "report")
	for i := range 6 {
		dev.link(cart, "mounts", dev.add("ConfigMap", "shop", fmt.Sprint("page-", i)))
	}
	prod.add("Deployment", "shop", "cart")

	picture := pictureOf(dev, prod)
	picture.Findings = []manifest.Finding{{
		Rule: "missing-secret", Severity: manifest.Error, Message: "no such Secret", Object: cart,
		Location: line(27).Locate(nil), Sets: []string{"dev"},
	}}
	return picture
}

const cartCard = `[data-id="dev::Deployment/shop/cart"] .card`

func TestPage(t *testing.T) {
	tab := startBrowser(t)

	t.Run("a click shows source and findings", func(t *testing.T) {
		b := tab.open(t, shopPicture())
		b.expect("#summary > *", "9 objects", "8 relations", "1 missing target", "1 error")
		b.expect("#panel")
		b.click(cartCard)
		b.expect("#panel h2, #panel code, #panel li p", "cart", "app.yaml:20", "error missing-secret", "no such Secret", "app.yaml:27")
		b.expect(".node:not(.lit) .name", "report")
		b.click("#panel .link.error")
		b.expect(".selected .name", "token")
		if red := evaluate[string](b, `getComputedStyle(document.querySelector(".missing .name")).fill`); red != "rgb(209, 36, 47)" {
			t.Errorf("the missing target is %s", red)
		}
		b.click("#panel .actions button")
		b.expect(".node .name", "cart", "token", "front")
	})

	t.Run("search opens a stack", func(t *testing.T) {
		b := tab.open(t, shopPicture())
		b.click("#search")
		b.do(chromedp.KeyEvent("configmap -4"))
		b.expect(".found text", "6 ConfigMaps", "page-*")
		b.do(chromedp.KeyEvent(kb.Enter))
		b.expect("#matches, .selected .name, .stack .kind", "1 of 1", "5 ConfigMaps", "page-4")
	})

	t.Run("pan, zoom and fit", func(t *testing.T) {
		b := tab.open(t, shopPicture())
		before := b.box(cartCard)
		b.do(chromedp.DragAndDropXY(before.X+20, before.Y+20, before.X+120, before.Y+70))
		if after := b.box(cartCard); int(after.X-before.X+0.5) != 100 || int(after.Y-before.Y+0.5) != 50 {
			t.Errorf("a drag by 100, 50 moved %v to %v", before, after)
		}
		b.expect(".selected")
		evaluate[bool](b, `document.getElementById("canvas").dispatchEvent(new WheelEvent("wheel", {deltaY: -200}))`)
		if after := b.box(cartCard); after.Width < 1.2*before.Width {
			t.Errorf("the wheel took %v to %v", before, after)
		}
		b.click("#fit")
		if after := b.box(cartCard); after != before {
			t.Errorf("fit gave %v, not %v", after, before)
		}
	})

	t.Run("sets and families are shown apart", func(t *testing.T) {
		b := tab.open(t, shopPicture())
		b.click("#legend .config")
		b.expect(".node .name", "report", "cart", "front")
		evaluate[bool](b, `{ const sets = document.getElementById("sets"); sets.selectedIndex = 1; sets.dispatchEvent(new Event("change")) }`)
		b.expect(".node text", "Deployment", "cart")
	})

	t.Run("sweeping arrows wait to be asked for", func(t *testing.T) {
		set := newSet("k8s")
		policy := set.add("NetworkPolicy", "shop", "deny-all")
		for _, kind := range []string{"Deployment", "DaemonSet", "Job", "Pod", "Rollout"} {
			set.link(policy, "isolates", set.add(kind, "shop", "app"))
		}
		b := tab.open(t, pictureOf(set))
		b.expect(".edge")
		b.click(`[data-id="Job/shop/app"] .card`)
		b.expect(".edge", "deny-all → app: isolates")
		b.click("#unfold")
		b.expect(".edge.folded")
	})

	t.Run("text stays text, in the saved picture too", func(t *testing.T) {
		set := newSet(hostile)
		object := set.add(hostile, hostile, hostile)
		picture := pictureOf(set, newSet("empty"))
		picture.Title = hostile
		picture.Findings = []manifest.Finding{{Rule: hostile, Severity: manifest.Error, Message: hostile, Object: object, Sets: []string{hostile}}}
		b := tab.open(t, picture)
		b.click(".card")
		b.expect("#panel h2", strings.NewReplacer("\x1b", `\u{1b}`, "\n", `\u{a}`, "\u202e", `\u{202e}`).Replace(hostile))
		b.expect("img")

		b.save()
		got := evaluate[string](b, `saved.text().then((text) => [...new DOMParser().parseFromString(text, "image/svg+xml")
			.querySelectorAll("parsererror, img, style, .card")].map((e) => e.localName).join())`)
		if got != "rect" {
			t.Errorf("the saved picture holds %s", got)
		}
	})

	for seed := range uint64(12) {
		t.Run(fmt.Sprint("random graph ", seed), func(t *testing.T) {
			if faults := evaluate[[]string](tab.open(t, randomPicture(seed)), faultsScript); len(faults) > 0 {
				t.Error(strings.Join(faults, "\n"))
			}
		})
	}
}

// randomPicture has cycles, lone objects and arrows between namespaces, and grows with the seed.
func randomPicture(seed uint64) Picture {
	random := rand.New(rand.NewPCG(seed, 1))
	kinds := []string{"Service", "Deployment", "ConfigMap", "RoleBinding", "Widget"}
	namespaces := []string{"a", "a", "a", "b", "", "c", "d"}[:1+seed%7]
	set := newSet("k8s")
	for i := range 2 + 7*seed {
		set.add(kinds[random.IntN(len(kinds))], namespaces[random.IntN(len(namespaces))], fmt.Sprint("n", i))
	}
	objects := set.Set.Objects
	for range len(objects) * int(2+seed%3) / 4 {
		set.link(objects[random.IntN(len(objects))], "uses", objects[random.IntN(len(objects))])
	}
	return pictureOf(set)
}
