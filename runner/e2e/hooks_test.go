package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func readYAML[T any](t *testing.T, path string) T {
	t.Helper()
	var value T
	if err := yaml.Unmarshal([]byte(read(t, repoRoot, path)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// actionStep returns the script of the GitHub Action's step.
func actionStep(t *testing.T, id string) string {
	t.Helper()
	type step struct{ ID, Run string }
	steps := readYAML[struct{ Runs struct{ Steps []step } }](t, "action.yml").Runs.Steps
	return steps[slices.IndexFunc(steps, func(each step) bool { return each.ID == id })].Run
}

// shell runs a script in dir with the runner on PATH.
func shell(t *testing.T, dir, script string, environment ...string) outcome {
	t.Helper()
	command := exec.Command("bash", "-eo", "pipefail", "-c", script)
	path := strings.Join([]string{filepath.Dir(runnerPath), filepath.Join(repoRoot, "bin", "tools"), os.Getenv("PATH")}, string(os.PathListSeparator))
	command.Env = append(append(command.Environ(), "PATH="+path), environment...)
	return execute(t, dir, command)
}

func hookedRepository(t *testing.T) string {
	t.Helper()
	service := "{apiVersion: v1, kind: Service, metadata: {name: NAME}, spec: {selector: {app: NAME}, ports: [{port: 80}]}}\n"
	return tree(t, files{
		".crosscheck.yaml":       "disable: [security, reliability]\n",
		"k8s/pod.yaml":           strings.Replace(latestPod("cart"), "}", ", labels: {app: cart}}", 1),
		"k8s/good.yaml":          strings.ReplaceAll(service, "NAME", "cart"),
		"k8s/bad one.yaml":       strings.ReplaceAll(service, "NAME", "gone"),
		"chart/Chart.yaml":       "apiVersion: v2\nname: a\nversion: 1.0.0\n",
		"chart/values.yaml":      "name: Upper\n",
		"chart/templates/a.yaml": configMapNamed("{{ .Values.name }}"),
		"compose.yaml":           "services: {}\n",
	})
}

func TestPreCommitHook(t *testing.T) {
	t.Parallel()
	dir := hookedRepository(t)
	for _, hook := range readYAML[[]struct{ Entry string }](t, ".pre-commit-hooks.yaml") {
		for changed, want := range map[string][]string{
			"k8s/good.yaml":                    nil,
			"compose.yaml deleted.yaml":        nil,
			"k8s/good.yaml 'k8s/bad one.yaml'": {"k8s/bad one.yaml:1 dangling-service"},
			"chart/values.yaml":                {"chart/templates/a.yaml:4 object-name"},
		} {
			result := shell(t, dir, hook.Entry+" --format json "+changed)
			equal(t, decode[report](t, result).places(isError), want)
			equal(t, result.exit, len(want))
		}
		equal(t, shell(t, tree(t, files{"compose.yaml": "services: {}\n"}), hook.Entry+" compose.yaml").exit, 0)
	}
}

func TestGitHubAction(t *testing.T) {
	t.Parallel()
	dir, scratch := hookedRepository(t), t.TempDir()
	setUp := `mkdir "$RUNNER_TEMP/crosscheck"; ln -s "$(command -v runner)" "$RUNNER_TEMP/crosscheck"
git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm start; echo "# edited" >>k8s/good.yaml`
	if result := shell(t, dir, setUp, "RUNNER_TEMP="+scratch); result.exit != 0 {
		t.Fatal(result.stderr)
	}
	action := func(inputs ...string) outcome {
		return shell(t, dir, actionStep(t, "check"), append(inputs, "GITHUB_BASE_REF=", "GITHUB_STEP_SUMMARY=", "RUNNER_TEMP="+scratch, "GITHUB_WORKSPACE="+dir)...)
	}
	whole := action("PATHS=k8s\n", "SARIF=out.sarif", "ARGS=--namespace shop")
	equal(t, whole.exit, 1)
	contains(t, whole.stdout, "::error file=k8s/bad one.yaml,line=1", "Service shop/gone")
	contains(t, read(t, dir, "out.sarif"), "dangling-service")
	equal(t, action("CHANGED_SINCE=HEAD").exit, 0)
}

func TestPreCommitHookNoticesABreakInAnUnchangedFile(t *testing.T) {
	t.Parallel()
	dir := committed(t, shopFiles())
	git(t, dir, "sed -i.bak s/cart/carts/ k8s/service.yaml")
	for _, hook := range readYAML[[]struct{ Entry string }](t, ".pre-commit-hooks.yaml") {
		equal(t, decode[report](t, shell(t, dir, hook.Entry+" --format json k8s/service.yaml")).places(anyFinding), []string{"k8s/route.yaml:6 dangling-ingress"})
	}
}

func TestGitHubActionOnAPullRequest(t *testing.T) {
	t.Parallel()
	origin := committed(t, shopFiles())
	git(t, origin, `git config uploadpack.allowAnySHA1InWant true
git checkout -qb work; sed -i.bak s/cart/carts/ k8s/service.yaml; commit; git checkout -qb merge main; git merge -q --no-ff work -m merge`)
	for _, branch := range []string{"merge", "work"} {
		dir, scratch := t.TempDir(), t.TempDir()
		git(t, dir, "git clone -q --depth 1 -b "+branch+" file://"+origin+" .")
		setUp := `mkdir "$RUNNER_TEMP/crosscheck"; ln -s "$(command -v runner)" "$RUNNER_TEMP/crosscheck"; GITHUB_SHA=$(git rev-parse HEAD)` + "\n"
		result := shell(t, dir, setUp+actionStep(t, "check"), "PATHS=k8s", "ARGS=--fail-on warning --namespace shop", "GITHUB_BASE_REF=main", "GITHUB_EVENT_NAME=pull_request",
			"RUNNER_TEMP="+scratch, "GITHUB_WORKSPACE="+dir, "GITHUB_STEP_SUMMARY="+filepath.Join(scratch, "page"))
		equal(t, result.exit, 1)
		contains(t, result.stdout, "file=k8s/route.yaml", "1 already in the base")
		contains(t, read(t, scratch, "page"), "## Crosscheck: ", "dangling-ingress", "**added** `Service shop/carts`")
	}
}

func TestGitHubActionFetches(t *testing.T) {
	f := newFetching(t, files{"source.yaml": helmRepository, "release.yaml": webRelease("1.0.0")})
	scratch := t.TempDir()
	equal(t, shell(t, scratch, `mkdir crosscheck; ln -s "$(command -v runner)" crosscheck`).exit, 0)
	action := func() (key, log string) {
		result := shell(t, f.dir, actionStep(t, "fetch"), "PATHS=.", "ARGS=--mirror "+strings.Join(f.Mirrors(), " --mirror "), "RUNNER_TEMP="+scratch, "GITHUB_WORKSPACE="+f.dir,
			"CROSSCHECK_CACHE="+filepath.Join(scratch, "cache"), "GITHUB_ENV="+filepath.Join(scratch, "env"), "GITHUB_OUTPUT="+filepath.Join(scratch, "output"))
		equal(t, result.exit, 0)
		keys := strings.Fields(read(t, scratch, "output"))
		return keys[len(keys)-1], result.stdout
	}
	empty, log := action()
	contains(t, log, "::warning::")
	f.Publish("charts.example", "web", "1.0.0", webChart("1.0.0", nil))
	filled, _ := action()
	if again, _ := action(); filled == empty || again != filled {
		t.Errorf("the cache's keys are %s, %s and %s", empty, filled, again)
	}
	contains(t, read(t, scratch, "env"), "CROSSCHECK_CACHE="+scratch)
}

func TestGitHubActionBuildsAgainOnlyForOtherSources(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		"go.mod": "", "go.sum": "", "embed.go": "", "docs/crosscheck.schema.json": "", "runner/main.go": "", "policy/a.rego": "", "lib/a.rego": "", "bundles/a.rego": "",
	})
	key := func() string {
		return shell(t, dir, actionStep(t, "sources"), "GITHUB_ACTION_PATH=.", "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "GITHUB_OUTPUT=/dev/stdout").stdout
	}
	first := key()
	contains(t, first, "key=crosscheck-runner-Linux-X64-")
	write(t, dir, files{"README.md": "edited"})
	equal(t, key(), first)
	if write(t, dir, files{"lib/a.rego": "edited"}); key() == first {
		t.Errorf("the key is still %s", first)
	}
}

func TestPreCommitHookTakesAnyFile(t *testing.T) {
	t.Parallel()
	dir := committed(t, files{"kustomization.yaml": "configMapGenerator: [{name: a, envs: [settings.env]}]\n", "settings.env": "A=1\n"})
	write(t, dir, files{"settings.env": "A/B=1\n"})
	for _, hook := range readYAML[[]struct{ Entry, Files string }](t, ".pre-commit-hooks.yaml") {
		equal(t, hook.Files, "")
		equal(t, shell(t, dir, hook.Entry+" settings.env").exit, 1)
	}
}

func TestGitLabJob(t *testing.T) {
	t.Parallel()
	job := readYAML[map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ CodeQuality string } }
	}](t, "examples/ci/gitlab.yml")["crosscheck"]
	dir := hookedRepository(t)
	equal(t, shell(t, dir, strings.Join(job.Script, "\n"), "CROSSCHECK_CACHE=.crosscheck/cache").exit, 1)
	contains(t, read(t, dir, job.Artifacts.Reports.CodeQuality), `"check_name": "dangling-service"`)
}

func TestHelpAndCompletion(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, command := range []string{"", "test", "diff", "fetch", "topology", "crds", "crds import", "rules", "explain", "baseline", "verify", "export", "export gatekeeper", "version"} {
		contains(t, run(t, dir, append(strings.Fields(command), "--help")...).stdout, "Examples:\n  ")
	}
	contains(t, run(t, dir, "__complete", "test", "--disable", "").stdout, "dangling-service\t", "security\n")
	contains(t, run(t, dir, "__complete", "test", "--format", "").stdout, allFormats...)
	contains(t, run(t, dir, "version").stdout, "Crosscheck ", "OPA 1.", "Kubernetes 1.")
	contains(t, run(t, dir, "explain", "latest-tag").stdout, "blockList", "Bad:", "Good:")
}
