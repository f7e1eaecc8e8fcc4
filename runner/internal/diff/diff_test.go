package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/diff"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/markdown"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/review"
)

func object(kind, name, data string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: %s, metadata: {name: %s}, data: {%s}}", kind, name, data)
}

func side(objects ...string) review.Side {
	parsed := parse.Manifests("a.yaml", []byte(strings.Join(objects, "\n---\n")))
	return review.Side{Sets: []*manifest.Set{{ID: "prod", Name: "prod", Objects: parsed.Objects}}}
}

func compare(t *testing.T, before, after review.Side) *diff.Diff {
	t.Helper()
	changes, err := diff.Of(t.Context(), before, after)
	if err != nil {
		t.Fatal(err)
	}
	changes.Base = "main"
	return changes
}

func TestText(t *testing.T) {
	changes := compare(t,
		side(object("ConfigMap", "same", "a: b, c: d"), object("ConfigMap", "old", "a: b"), object("Secret", "login", "password: b25l, user: dXNlcg==")),
		side(object("Secret", "login", "password: dHdv, user: dXNlcg=="), object("ConfigMap", "same", "c: d, a: b"), object("Secret", "new", "a: dHdv")),
	)
	var text strings.Builder
	if err := changes.WriteText(&text, false); err != nil {
		t.Fatal(err)
	}
	const want = `set prod: 1 added, 1 changed, 1 removed

removed ConfigMap old
-apiVersion: v1
-data:
-  a: b
-kind: ConfigMap
-metadata:
-  name: old

changed Secret login
@@ -1,6 +1,6 @@
 apiVersion: v1
 data:
-  password: (hidden)
+  password: (hidden, and changed)
   user: (hidden)
 kind: Secret
 metadata:

added Secret new
+apiVersion: v1
+data:
+  a: (hidden)
+kind: Secret
+metadata:
+  name: new

Since main: 1 added, 1 changed, 1 removed.
`
	if difference := cmp.Diff(want, text.String()); difference != "" {
		t.Error(difference)
	}
}

func TestWhatCannotBeRenderedIsNotRemoved(t *testing.T) {
	after := side(object("ConfigMap", "a", ""))
	after.Findings = []manifest.Finding{{Rule: "helm-render", Category: "input", Severity: manifest.Error, OfLoading: true, Message: "broken"}}
	changes := compare(t, side(object("ConfigMap", "a", ""), object("ConfigMap", "b", "")), after)
	if notes := strings.Join(changes.Notes, "\n"); len(changes.Sets) > 0 || !strings.Contains(notes, "not rendered now: broken") || !strings.HasSuffix(notes, "cannot be rendered: 1") {
		t.Errorf("%+v", changes)
	}
}

func TestWhatIsNotDeployedIsLeftOut(t *testing.T) {
	after := side(object("ConfigMap", "a", ""), object("ConfigMap", "b", ""))
	after.Sets[0].Objects[1].Delivery = &manifest.Delivery{Doubts: []manifest.Doubt{{Undeployed: true}}}
	if changes := compare(t, side(object("ConfigMap", "a", "")), after); len(changes.Sets) > 0 {
		t.Errorf("%+v", changes)
	}
}

func TestMarkdownCutsTheLongestFirst(t *testing.T) {
	long := object("ConfigMap", "long", `a: "`+strings.Repeat(`a line\n`, 20_000)+`"`)
	var page strings.Builder
	if err := compare(t, review.Side{}, side(long, object("ConfigMap", "short", "fence: '```'"))).WriteMarkdown(&page); err != nil {
		t.Fatal(err)
	}
	if text := page.String(); len(text) > markdown.MaxSize || strings.Count(text, "lines are left out") != 1 || !strings.Contains(text, "````diff\n") {
		t.Errorf("%d bytes, which end in:\n%s", len(text), text[len(text)-400:])
	}
}
