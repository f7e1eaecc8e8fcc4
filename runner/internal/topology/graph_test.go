package topology

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func object(apiVersion, kind, namespace, name string) *manifest.Object {
	return &manifest.Object{Delivery: &manifest.Delivery{}, Ref: manifest.Ref{APIVersion: apiVersion, Kind: kind, Namespace: namespace, Name: name}}
}

var (
	ingress  = object("networking.k8s.io/v1", "Ingress", "shop", "door")
	service  = object("v1", "Service", "shop", "cart")
	cart     = object("apps/v1", "Deployment", "shop", "cart")
	search   = object("apps/v1", "Deployment", "shop", "search")
	settings = object("v1", "ConfigMap", "shop", "settings")
	pod      = object("v1", "Pod", "shop", "cart-1")
	role     = object("rbac.authorization.k8s.io/v1", "ClusterRole", "", "a/b")
)

func shop() Part {
	return Part{
		Set: &manifest.Set{Name: "dev", Objects: []*manifest.Object{role, ingress, service, cart, search, settings, pod}},
		References: []Reference{
			{Object: ingress, Relation: "routes to", Target: service.Ref},
			{Object: ingress, Relation: "routes to", Target: service.Ref},
			{Object: service, Relation: Selects, Target: cart.Ref},
			{Object: cart, Relation: "mounts", Target: settings.Ref},
			{Object: search, Relation: "mounts", Target: settings.Ref},
			{Object: pod, Relation: Owns, Target: object("apps/v1beta2", "Deployment", "shop", "cart").Ref, Reverse: true},
		},
	}
}

func outline(graph *Graph) []string {
	var lines []string
	for _, node := range graph.Nodes {
		line := node.ID
		if node.Missing {
			line += " missing"
		}
		if node.External {
			line += " external"
		}
		lines = append(lines, line)
	}
	for _, edge := range graph.Edges {
		lines = append(lines, edge.From.ID+" "+edge.Relation+" "+edge.To.ID)
	}
	return lines
}

func TestGraphIsTheSameInAnyOrder(t *testing.T) {
	want := []string{
		"ConfigMap/shop/settings",
		"Deployment.apps/shop/cart",
		"Deployment.apps/shop/search",
		"Ingress.networking.k8s.io/shop/door",
		"Pod/shop/cart-1",
		"Service/shop/cart",
		"ClusterRole.rbac.authorization.k8s.io/a%2Fb",
		"Deployment.apps/shop/cart mounts ConfigMap/shop/settings",
		"Deployment.apps/shop/cart owns Pod/shop/cart-1",
		"Deployment.apps/shop/search mounts ConfigMap/shop/settings",
		"Ingress.networking.k8s.io/shop/door routes to Service/shop/cart",
		"Service/shop/cart selects Deployment.apps/shop/cart",
	}
	part := shop()
	for range 2 {
		if difference := cmp.Diff(want, outline(New([]Part{part}))); difference != "" {
			t.Error(difference)
		}
		slices.Reverse(part.Set.Objects)
		slices.Reverse(part.References)
	}
}

func TestSetsStayApart(t *testing.T) {
	part := func(set manifest.Set, missing ...bool) Part {
		part := Part{Set: &set}
		for _, missing := range missing {
			part.References = append(part.References, Reference{Object: cart, Relation: "mounts", Target: settings.Ref, Missing: missing})
		}
		return part
	}
	got := outline(New([]Part{
		part(manifest.Set{Name: "prod", Objects: []*manifest.Object{cart}}, false, true),
		part(manifest.Set{Name: "dev", Objects: []*manifest.Object{cart}, Context: []*manifest.Object{settings, search}}, false),
	}))
	want := []string{
		"dev::ConfigMap/shop/settings external",
		"dev::Deployment.apps/shop/cart",
		"prod::ConfigMap/shop/settings missing",
		"prod::Deployment.apps/shop/cart",
		"dev::Deployment.apps/shop/cart mounts dev::ConfigMap/shop/settings",
		"prod::Deployment.apps/shop/cart mounts prod::ConfigMap/shop/settings",
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestAround(t *testing.T) {
	aroundCart := []string{"ConfigMap shop/settings", "Deployment shop/cart", "Ingress shop/door", "Pod shop/cart-1", "Service shop/cart"}
	for text, want := range map[string][]string{
		"Deployment/cart":       aroundCart,
		"deployments.apps/cart": aroundCart,
		"deploy/shop/cart":      aroundCart,
		"cm/settings":           {"ConfigMap shop/settings", "Deployment shop/cart", "Deployment shop/search", "Ingress shop/door", "Service shop/cart"},
		"Deployment/carts":      {`no object is Deployment/carts; did you mean "Deployment/cart"?`},
		"Secret/settings":       {`no object is Secret/settings; did you mean "ConfigMap/settings"?`},
		"Service/other/cart":    {`no object is Service/other/cart; did you mean "Service/shop/cart"?`},
		"Pod/unheard-of":        {"no object is Pod/unheard-of"},
		"cart":                  {`"cart" is not KIND/NAME or KIND/NAMESPACE/NAME, such as Deployment/cart`},
	} {
		var got []string
		graph := New([]Part{shop()})
		query, err := ParseQuery(text)
		if err == nil {
			graph, err = graph.Around(query)
		}
		if err != nil {
			got = []string{err.Error()}
		} else {
			for _, node := range graph.Nodes {
				got = append(got, node.String())
			}
		}
		if difference := cmp.Diff(want, got); difference != "" {
			t.Errorf("%s: %s", text, difference)
		}
	}
}
