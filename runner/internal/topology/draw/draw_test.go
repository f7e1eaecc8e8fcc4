package draw

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// line is an origin that puts every field on one line of app.yaml.
type line int

func (l line) Locate(manifest.Path) manifest.Location {
	return manifest.Location{File: "app.yaml", Line: int(l), Column: 1}
}

type builder struct{ topology.Part }

func newSet(name string) *builder {
	return &builder{topology.Part{Set: &manifest.Set{Name: name}}}
}

func (b *builder) add(kind, namespace, name string) *manifest.Object {
	object := &manifest.Object{Delivery: &manifest.Delivery{}, Ref: ref(kind, namespace, name), Origin: line(10 * (len(b.Set.Objects) + 1))}
	b.Set.Objects = append(b.Set.Objects, object)
	return object
}

func (b *builder) link(from *manifest.Object, relation string, to *manifest.Object) {
	b.References = append(b.References, topology.Reference{Object: from, Relation: relation, Target: to.Ref})
}

func (b *builder) lack(from *manifest.Object, relation string, to manifest.Ref) {
	b.References = append(b.References, topology.Reference{Object: from, Relation: relation, Target: to, Missing: true})
}

func ref(kind, namespace, name string) manifest.Ref {
	return manifest.Ref{APIVersion: "v1", Kind: kind, Namespace: namespace, Name: name}
}

func pictureOf(sets ...*builder) Picture {
	var parts []topology.Part
	for _, set := range sets {
		parts = append(parts, set.Part)
	}
	return Picture{Graph: topology.New(parts), Title: "app"}
}

func render(t *testing.T, format string, picture Picture) string {
	t.Helper()
	var out strings.Builder
	if err := Named(format).Write(&out, picture); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// hostile is a name that every format would act on, given the chance.
const hostile = "\x1b[2J\n\u202e\"]\\N&lt;`</script><img src=x onerror=alert(1)>%%{"

func TestTextFormats(t *testing.T) {
	set := newSet("k8s")
	service, rollout := set.add("Service", "shop", "cart"), set.add("Rollout", "shop", "cart")
	set.link(service, "selects", rollout)
	set.link(rollout, "steers", service)
	set.lack(rollout, "mounts", ref("Secret", "vault", hostile))

	for format, want := range map[string]string{
		"tree": `namespace shop
└─ Rollout/cart
   ├─ steers → Service/cart
   │  └─ selects → Rollout/cart (see above)
   └─ mounts → Secret/\x1b[2J\n\u202e"]\N&lt;` + "`" + `</script><img src=x onerror=alert(1)>%%{ in vault (missing)

2 objects, 3 relations, 1 missing target
`,
		"mermaid": `flowchart LR
  subgraph g1["namespace shop"]
    n1["Rollout<br>cart"]
    n2["Service<br>cart"]
  end
  subgraph g2["namespace vault"]
    n3["Secret (missing)<br>#92;x1b#91;2J#92;n#92;u202e#34;#93;#92;N#38;lt#59;#96;#60;/script#62;#60;img src=x onerror=alert(1)#62;#37;#37;#123;"]:::missing
  end
  n1 -->|"steers"| n2
  n1 -.->|"mounts"| n3
  n2 -->|"selects"| n1
  classDef missing fill:#ffebe9,stroke:#d1242f,color:#d1242f,stroke-dasharray:4 3
  classDef external stroke-dasharray:4 3
`,
		"dot": `digraph topology {
  graph [rankdir=LR, fontname="Helvetica", labeljust=l, style=rounded, color="#c8d1da"];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#818b98", fontname="Helvetica", fontsize=11];
  edge [color="#818b98", fontcolor="#59636e", fontname="Helvetica", fontsize=9];
  subgraph cluster_1 {
    label="namespace shop";
    "Rollout/shop/cart" [label="Rollout\ncart"];
    "Service/shop/cart" [label="Service\ncart"];
  }
  subgraph cluster_2 {
    label="namespace vault";
    ID [label="Secret (missing)\n\\x1b[2J\\n\\u202e\"]\\N&amp;lt;` + "`" + `</script><img src=x onerror=alert(1)>%%{", style="rounded,dashed,filled", color="#d1242f", fontcolor="#d1242f", fillcolor="#ffebe9"];
  }
  "Rollout/shop/cart" -> "Service/shop/cart" [label="steers"];
  "Rollout/shop/cart" -> ID [label="mounts", style=dashed, color="#d1242f"];
  "Service/shop/cart" -> "Rollout/shop/cart" [label="selects"];
}
`,
	} {
		const id = `"Secret/vault/%1B%5B2J%0A%E2%80%AE%22%5D%5CN&amp;lt%3B%60%3C%2Fscript%3E%3Cimg%20src=x%20onerror=alert%281%29%3E%25%25%7B"`
		if difference := cmp.Diff(strings.ReplaceAll(want, " ID ", " "+id+" "), render(t, format, pictureOf(set))); difference != "" {
			t.Errorf("%s: %s", format, difference)
		}
	}
}
