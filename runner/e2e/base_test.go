package e2e_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const quietConfig = "disable: [security, reliability, conventions, dangling-service]\n"

// git runs a script in which `commit` records all of the folder.
func git(t *testing.T, dir, script string) {
	t.Helper()
	result := shell(t, dir, "commit() { git add -A; git commit -qm change; }\n"+script,
		"GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	if result.exit != 0 {
		t.Fatalf("%s: %s", script, result.stderr)
	}
}

// committed returns a repository whose branch main has the files.
func committed(t *testing.T, contents files) string {
	t.Helper()
	dir := tree(t, files{".crosscheck.yaml": quietConfig})
	write(t, dir, contents)
	git(t, dir, "git init -qb main; commit")
	return dir
}

func serviceNamed(name string) string {
	return "apiVersion: v1\nkind: Service\nmetadata: {name: " + name + "}\nspec: {ports: [{port: 80}]}\n"
}

const routeToCart = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  defaultBackend:
    service: {name: cart, port: {number: 80}}
`

func shopFiles() files {
	return files{"k8s/service.yaml": serviceNamed("cart"), "k8s/route.yaml": routeToCart, "k8s/old.yaml": configMapNamed("Old")}
}

func TestBaseReportsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]struct {
		script string
		want   []string
	}{
		"nothing":                       {"true", nil},
		"a break in an unchanged file":  {"sed -i.bak s/cart/carts/ k8s/service.yaml", []string{"k8s/route.yaml:6 dangling-ingress"}},
		"a moved line and file":         {`(printf '# a\n\n'; cat k8s/old.yaml) >k8s/moved.yaml; rm k8s/old.yaml`, nil},
		"a moved folder":                {"mkdir apps; mv k8s apps/shop", nil},
		"the same fault in a new thing": {"sed s/Old/New/ k8s/old.yaml >k8s/new.yaml", []string{"k8s/new.yaml:4 object-name"}},
		"everything deleted":            {"rm -r k8s", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := committed(t, shopFiles())
			git(t, dir, change.script)
			equal(t, check(t, dir, "--base", "main").places(anyFinding), change.want)
		})
	}
}

func TestBaseIsTheMergeBaseOfABranch(t *testing.T) {
	t.Parallel()
	dir := committed(t, shopFiles())
	git(t, dir, "git branch work; rm k8s/old.yaml; commit; git tag -am tip tip; git checkout -q work; touch a; commit")
	equal(t, check(t, dir, "--base", "main").places(anyFinding), nil)
	equal(t, check(t, dir, "--base", "tip").places(anyFinding), []string{"k8s/old.yaml:4 object-name"})
	contains(t, run(t, filepath.Join(dir, "k8s"), "test", "--base", "main").stdout, "0 errors, 0 warnings, 1 already in the base.")
}

func TestBaseTellsEnvironmentsApart(t *testing.T) {
	t.Parallel()
	contents := files{}
	for environment, service := range map[string]string{"staging": "carts", "prod": "cart"} {
		contents[environment+"/kustomization.yaml"] = "resources: [../base, service.yaml]\n"
		contents[environment+"/service.yaml"] = serviceNamed(service)
	}
	contents["base/kustomization.yaml"], contents["base/route.yaml"] = "resources: [route.yaml]\n", routeToCart
	dir := committed(t, contents)
	git(t, dir, "cp -r staging dev")
	equal(t, check(t, dir, "--base", "HEAD").places(anyFinding), nil)
	write(t, dir, files{"prod/service.yaml": serviceNamed("carts")})
	equal(t, check(t, dir, "--base", "HEAD").places(anyFinding), []string{"base/route.yaml:6 dangling-ingress"})
}

func TestBaseThatCannotBeRenderedHidesNothing(t *testing.T) {
	t.Parallel()
	dir := committed(t, files{"chart/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n", "chart/templates/a.yaml": configMapNamed("Bad"), "chart/templates/b.yaml": "{{ fail \"one\" }}"})
	same := run(t, dir, "test", "--base", "HEAD")
	equal(t, same.exit, 0)
	contains(t, same.stderr, "chart/templates/b.yaml fails with helm-render as it does in the base")
	write(t, dir, files{"chart/templates/b.yaml": "{{ fail \"two\" }}"})
	equal(t, check(t, dir, "--base", "HEAD").places(isError), []string{"chart/templates/b.yaml:1 helm-render"})
	write(t, dir, files{"chart/templates/b.yaml": ""})
	equal(t, check(t, dir, "--base", "HEAD").places(isError), []string{"chart/templates/a.yaml:4 object-name"})
}

func TestAFileThatWasMissingBeforeIsNothingNew(t *testing.T) {
	t.Parallel()
	dir := committed(t, files{"a/kustomization.yaml": "resources: [gone.yaml]", "b/kustomization.yaml": "resources: [kustomization.yaml/a.yaml]"})
	equal(t, check(t, dir).Summary.Errors, 2)
	equal(t, check(t, dir, "--base", "HEAD").places(anyFinding), nil)
}

func TestBaseBorrowsWhatGitIgnores(t *testing.T) {
	t.Parallel()
	const chart = "apiVersion: v2\nname: a\nversion: 1.0.0\ndependencies: [{name: b, version: '>=1'}]\n"
	dir := committed(t, files{
		".gitignore": "charts/\n", "app/Chart.yaml": chart,
		"app/charts/b/Chart.yaml": "apiVersion: v2\nname: b\nversion: 2.0.0\n", "app/charts/b/templates/a.yaml": configMapNamed("Bad"),
	})
	equal(t, check(t, dir, "--base", "HEAD").places(isError), nil)
	write(t, dir, files{"app/Chart.yaml": strings.Replace(chart, ">=1", ">=2", 1)})
	equal(t, check(t, dir, "--base", "HEAD").places(isError), []string{"app/charts/b/templates/a.yaml:4 object-name"})
}

func TestBaseFolder(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{".crosscheck.yaml": quietConfig})
	for folder, name := range map[string]string{"old": "fine", "new": "Bad"} {
		write(t, filepath.Join(dir, folder), files{
			"prod/kustomization.yaml": "resources: [../base, old.yaml]\n", "prod/old.yaml": configMapNamed("Old"),
			"base/kustomization.yaml": "resources: [a.yaml]\n", "base/a.yaml": configMapNamed(name),
		})
	}
	want := []string{"new/base/a.yaml:4 object-name"}
	equal(t, check(t, dir, "new", "--base", "old").places(anyFinding), want)
	equal(t, check(t, dir, "new/prod", "--base", "old/prod").places(anyFinding), want)
	equal(t, check(t, dir, "new", "--base", "old", "--root", "new").places(isError), want)
	equal(t, pipe(t, dir, configMapNamed("Old"), "test", "-", "--base", "old/prod/old.yaml").exit, 0)
	contains(t, run(t, dir, "test", "new/prod", "new/base", "--base", "old").stderr, "a folder stands for one path")
	contains(t, run(t, dir, "test", "new", "--base", "older").stderr, "no such folder")
}

func TestBaseInAShallowClone(t *testing.T) {
	t.Parallel()
	origin, dir := committed(t, shopFiles()), t.TempDir()
	git(t, origin, "git checkout -qb work; touch a; commit; touch b; commit")
	git(t, dir, "git clone -q --depth 1 file://"+origin+" .")
	missing := run(t, dir, "test", "--base", "origin/main")
	equal(t, missing.exit, 2)
	contains(t, run(t, dir, "test", "--base", "HEAD~1").stderr, "git fetch --deepen=1")
	git(t, dir, strings.Split(missing.stderr, "`")[1])
	equal(t, run(t, dir, "test", "--base", "origin/main").exit, 0)
}

func TestBaseFollowsNoLinkIntoGit(t *testing.T) {
	t.Parallel()
	dir := committed(t, shopFiles())
	git(t, dir, "ln -s ../.git/leak k8s/link.yaml; commit; rm k8s/link.yaml")
	write(t, dir, files{".git/leak": configMapNamed("Leak"), "k8s/leak.yaml": configMapNamed("Leak")})
	equal(t, check(t, dir, "--base", "HEAD").places(isError), []string{"k8s/leak.yaml:4 object-name"})
}

func TestMarkdownReportFitsAComment(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for i := range 600 {
		many.WriteString(configMapNamed("Bad"+strings.Repeat("x", i%50)+string(rune('a'+i/50))) + "---\n")
	}
	dir := tree(t, files{"a.yaml": many.String()})
	equal(t, run(t, dir, "test", "--format", "markdown", "--output", "out.md").exit, 1)
	contains(t, read(t, dir, "out.md"), "## Crosscheck: 600 errors", "- `a.yaml:4`: ", "more findings do not fit here", "Checked 1 file")
	if info, err := os.Stat(filepath.Join(dir, "out.md")); err != nil || info.Size() > 65_536 {
		t.Errorf("the comment is too large: %v, %v", info, err)
	}
}
