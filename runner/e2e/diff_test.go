package e2e_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestDiff(t *testing.T) {
	t.Parallel()
	const login = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {user: admin, password: %s}\n"
	dir := committed(t, files{
		"base/kustomization.yaml": "resources: [all.yaml]\n", "base/all.yaml": fmt.Sprintf(login, "hunter2") + "---\n" + configMapNamed("one"),
		"prod/kustomization.yaml": "resources: [../base]\nnamespace: prod\n",
		"same/kustomization.yaml": "resources: [a.yaml]\n", "same/a.yaml": configMapNamed("same"),
	})
	equal(t, run(t, dir, "diff", "--base", "./").stdout, "Since ./: 0 added, 0 changed, 0 removed.\n")
	write(t, dir, files{"base/all.yaml": fmt.Sprintf(login, "hunter3") + "---\n" + configMapNamed("two"), "same/a.yaml": "# a comment\n" + configMapNamed("same")})
	result := run(t, dir, "diff", "--base", "main")
	equal(t, result.exit, 0)
	text, _, _ := strings.Cut(result.stdout, "Since main (")
	equal(t, text, `set prod: 1 added, 1 changed, 1 removed

removed ConfigMap prod/one
-apiVersion: v1
-data: {}
-kind: ConfigMap
-metadata:
-  name: one
-  namespace: prod

added ConfigMap prod/two
+apiVersion: v1
+data: {}
+kind: ConfigMap
+metadata:
+  name: two
+  namespace: prod

changed Secret prod/login
@@ -4,5 +4,5 @@
   name: login
   namespace: prod
 stringData:
-  password: (hidden)
+  password: (hidden, and changed)
   user: (hidden)

`)
	write(t, dir, files{"base/all.yaml": "kind: [x"})
	broken := run(t, dir, "diff", "--base", "main")
	equal(t, broken.exit, 1)
	contains(t, broken.stdout, "0 removed")
	contains(t, broken.stderr, "base/all.yaml", "not rendered now", "not compared, since one side cannot be rendered: 2")
	equal(t, run(t, dir, "diff").exit, 2)
}

func TestDiffLeavesOutWhatIsRandom(t *testing.T) {
	t.Parallel()
	template := strings.Replace(configMapNamed("a"), "{}", "{a: '{{ randAlphaNum 9 }}'}", 1)
	dir := committed(t, viaHelm(template))
	write(t, dir, viaHelm("# {{ randAlphaNum 9 }}\n"+template))
	contains(t, run(t, dir, "diff", "--base", "HEAD").stdout, "0 changed")
}

func TestDiffFitsAComment(t *testing.T) {
	t.Parallel()
	dir := committed(t, files{"a.yaml": configMapNamed("small")})
	write(t, dir, files{
		"a.yaml": strings.Replace(configMapNamed("small"), "{}", "{a: '```'}", 1),
		"b.yaml": strings.Replace(configMapNamed("large"), "{}", "\n  a: |\n"+strings.Repeat("    a line\n", 20_000), 1),
	})
	page := run(t, dir, "diff", "--base", "HEAD", "--format", "markdown").stdout
	contains(t, page, "1 added, 1 changed", "**added** `ConfigMap default/large` (", "lines are left out", "**changed** `ConfigMap default/small`\n\n````diff\n")
	if len(page) > 65_536 {
		t.Errorf("the comment has %d bytes", len(page))
	}
}
