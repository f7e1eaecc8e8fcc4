//go:build unix

package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const (
	credential = "s3cr3t-token"
	chartFile  = "{apiVersion: v2, name: c, version: 1.0.0}"
	// badObject has an error, which shows that a run went on to the rest.
	badObject = "{apiVersion: v1, kind: ConfigMap, metadata: {name: Bad_Name}}\n"
)

// checkout writes a repository beside a folder of private files. A content that starts with "-> " is a link.
func checkout(t *testing.T, contents files) (repository, outside string) {
	t.Helper()
	top := tree(t, files{
		"outside/token":       "KEY=" + credential,
		"outside/a.yaml":      "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + credential + "_}}",
		"outside/values.yaml": "name: " + credential + "_",
		"outside/a.rego":      "package " + credential + " {",
		"outside/schema.json": `{"const": "` + credential + `"}`,
		"repo/.git/config":    "KEY=" + credential,
		"repo/.git/hooks/a":   "",
		"repo/other/bad.yaml": badObject,
	})
	repository, outside = filepath.Join(top, "repo"), filepath.Join(top, "outside")
	for name, text := range contents {
		write(t, repository, files{name: strings.ReplaceAll(text, "OUTSIDE", outside)})
		if target, isLink := strings.CutPrefix(read(t, repository, name), "-> "); isLink {
			if path := filepath.Join(repository, name); os.Remove(path) != nil || os.Symlink(target, path) != nil {
				t.Fatalf("cannot link %s", name)
			}
		}
	}
	return repository, outside
}

func printingChart(link string) files {
	return files{
		"c/Chart.yaml": chartFile, "c/link": "-> " + link, "c/hooks": "-> ../.git/hooks",
		"c/.helmignore":      "hooks",
		"c/templates/a.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Files.Get "link" | quote }}}}`,
	}
}

func TestRootKeepsOtherFilesUnread(t *testing.T) {
	t.Parallel()
	for name, contents := range map[string]files{
		"a chart's link":     printingChart("../../outside/token"),
		"an absolute link":   printingChart("OUTSIDE/token"),
		"a linked manifest":  {"a.yaml": "-> ../outside/a.yaml"},
		"a linked folder":    {"k8s": "-> ../outside"},
		"a resource":         {"k/kustomization.yaml": "resources: [../../outside/a.yaml]"},
		"an env file":        {"k/kustomization.yaml": "configMapGenerator: [{name: a, envs: [../../outside/token]}]"},
		"a generator's file": {"k/kustomization.yaml": "configMapGenerator: [{name: a, files: [OUTSIDE/token]}]"},
		"a linked policy":    {".crosscheck.yaml": "{version: 1, policies: [policy]}", "policy/a.rego": "-> ../../outside/a.rego"},
		"the config's values": {
			".crosscheck.yaml": "{version: 1, charts: [{path: c, values: [../outside/values.yaml]}]}",
			"c/Chart.yaml":     chartFile, "c/templates/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Values.name }}}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, _ := checkout(t, contents)
			open := run(t, dir, "render")
			contains(t, open.stdout+open.stderr, "s3cr3t")
			for _, command := range []string{"test", "render", "fix", "diff --base " + t.TempDir(), "test --format markdown --base " + t.TempDir()} {
				confined := run(t, dir, append(strings.Fields(command), "--root", ".")...)
				if printed := confined.stdout + confined.stderr; strings.Contains(printed, "s3cr3t") || confined.exit == 0 || !strings.Contains(printed, "--root") {
					t.Errorf("%s exits %d with:\n%s", command, confined.exit, printed)
				}
			}
		})
	}
}

func TestRootLetsThroughWhatIsNamedOrInside(t *testing.T) {
	t.Parallel()
	dir, outside := checkout(t, files{"k8s/a.yaml": "-> OUTSIDE/../repo/other/bad.yaml", "out.yaml": "-> ../outside/a.yaml"})
	equal(t, check(t, dir, "--root", ".", "k8s", filepath.Join(outside, "a.yaml")).Summary.Errors, 2)
	contains(t, run(t, dir, "test", "--root", ".", "out.yaml").stderr, "cannot read out.yaml: it leads out")
	equal(t, run(t, dir, "test", "--root", ".", "k8s", "--output", filepath.Join(outside, "new", "report")).exit, 1)
	contains(t, read(t, outside, "new", "report"), "Bad_Name")
}

func TestGitAndTheKernelAreNeverRead(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"../.git/config", "hooks/../config", "/proc/self/environ", "/dev/zero"} {
		dir, _ := checkout(t, printingChart(link))
		command := exec.Command(runnerPath, "test")
		command.Env = []string{"KEY=" + credential}
		result := execute(t, dir, command)
		if contains(t, result.stdout, "cannot load the chart: link: it", "Bad_Name"); strings.Contains(result.stdout, credential) {
			t.Errorf("%s was read:\n%s", link, result.stdout)
		}
	}
	dir, _ := checkout(t, files{".git/staged/a.yaml": badObject, ".crosscheck.yaml": "{version: 1, baseline: pipe}"})
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	contains(t, run(t, dir, "test").stderr, "not a regular file")
	contains(t, run(t, dir, "render", ".git/staged").stdout, "Bad_Name")
}

func TestASchemaReadsNoFile(t *testing.T) {
	t.Parallel()
	dir, _ := checkout(t, files{"policy/a.rego": "package main\ndeny contains sprintf(\"%v\", [json.match_schema({}, {\"$ref\": \"file://OUTSIDE/schema.json\"})])"})
	result := run(t, dir, "test", "--policy", "policy")
	if contains(t, result.stdout, "may not refer to a file"); strings.Contains(result.stdout, credential) {
		t.Error(result.stdout)
	}
}

func TestRootKeepsOtherFilesUnwritten(t *testing.T) {
	t.Parallel()
	dir, outside := checkout(t, files{
		"report": "-> ../outside/token", "new": "-> ../outside/new", "out": "-> ../outside", "git": "-> .git/config",
		".crosscheck.yaml": "{version: 1, baseline: ../outside/token}",
	})
	for _, command := range []string{
		"render other -o report", "render other -o new", "topology other -o out/new", "render other -o git", "baseline other", "export bundle -o out",
	} {
		result := run(t, dir, append(strings.Fields(command), "--root", ".")...)
		equal(t, result.exit, 2)
		contains(t, result.stderr, "it leads")
	}
	written, _ := os.ReadDir(outside)
	equal(t, []string{read(t, outside, "token"), read(t, dir, ".git", "config"), fmt.Sprint(len(written))}, []string{"KEY=" + credential, "KEY=" + credential, "5"})
}

func TestRootHoldsForABaseAndForEdits(t *testing.T) {
	t.Parallel()
	slip := podWith("comand: [a]")
	dir, outside := checkout(t, files{"old/a.yaml": "-> ../../outside/a.yaml", "k/kustomization.yaml": "resources: [../../outside/b.yaml]", "c.yaml": "-> ../outside/b.yaml"})
	write(t, outside, files{"b.yaml": slip})
	for _, command := range []string{"diff other --base old", "test other --base old", "fix"} {
		if result := run(t, dir, append(strings.Fields(command), "--root", ".")...); strings.Contains(result.stdout+result.stderr, credential) {
			t.Errorf("%s prints:\n%s%s", command, result.stdout, result.stderr)
		}
	}
	equal(t, read(t, outside, "b.yaml"), slip)

	// Without --root the link is followed, and stays a link.
	run(t, dir, "fix", "c.yaml")
	equal(t, read(t, outside, "b.yaml"), podWith("command: [a]"))
}

func TestFixLeavesAReadOnlyFile(t *testing.T) {
	t.Parallel()
	slip := podWith("comand: [a]")
	dir := tree(t, files{"a/a.yaml": slip, "b/b.yaml": strings.Replace(slip, "name: a", "name: b", 1)})
	if err := os.Chmod(filepath.Join(dir, "a", "a.yaml"), 0o444); err != nil {
		t.Fatal(err)
	}
	result := run(t, dir, "fix")
	contains(t, result.stdout+result.stderr, "a/a.yaml is left as it is: it is read-only", "Files changed: 1.")
	equal(t, []any{result.exit, read(t, dir, "a", "a.yaml")}, []any{2, slip})
}

func TestEndlessInputIsStopped(t *testing.T) {
	t.Parallel()
	chart := func(template string) files {
		return files{"c/Chart.yaml": chartFile, "c/templates/a.yaml": "\n" + template}
	}
	cue := func(text string) files {
		return files{".crosscheck.yaml": "{version: 1, topologyRules: [r.cue]}", "r.cue": text}
	}
	const endless = `[for a in list.Range(0, 2000, 1) for b in list.Range(0, 2000, 1) for c in list.Range(0, 2000, 1) if a+b+c < 0 {"a"}]`
	for name, test := range map[string]struct {
		files
		want []string
	}{
		"a huge indent":     {chart(`{{ "a" | indent 9000000000 }}`), []string{"c/templates/a.yaml:2 helm-render"}},
		"a dict in itself":  {chart(`{{ $d := dict }}{{ $_ := set $d "d" $d }}{{ $d }}`), []string{"c/templates/a.yaml:1 helm-render"}},
		"a huge other file": {files{"data.yaml": strings.Repeat("- kind: a\n", 6_000_000)}, nil},
		"a huge manifest":   {files{"big.yaml": "apiVersion: v1\nkind: List\nitems:\n" + strings.Repeat("- a\n", 2_000_000)}, []string{"big.yaml:1 unreadable-input"}},
		"endless rules":     {cue("import \"list\"\nrules: " + endless), []string{"r.cue:1 unreadable-input"}},
		"endless for objects": {
			cue("import \"list\"\nrules: [{resource: \"configmap\", peerResources: [if context.data.kind != \"\" {resource: \"pod\", selectors: name: " + endless + "}]}]"),
			[]string{"r.cue:1 unreadable-input"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, _ := checkout(t, test.files)
			command := exec.Command(runnerPath, "test", "--format", "json")
			found := decode[report](t, execute(t, dir, command))
			equal(t, found.places(func(f finding) bool { return isError(f) && f.Location.File != "other/bad.yaml" }), test.want)
			equal(t, found.Summary.Errors, len(test.want)+1)
			if kibibytes := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss; runtime.GOOS == "linux" && kibibytes > 2<<20 {
				t.Errorf("it took %d MiB", kibibytes>>10)
			}
		})
	}
}

func TestNoOutputIsLost(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"a.yaml": badObject, "log": "earlier\n"})
	if _, err := os.Stat("/dev/full"); err == nil {
		for _, command := range []string{"test --format junit", "test --format tap", "test --format table", "rules", "version"} {
			equal(t, shell(t, dir, "runner "+command+" >/dev/full").exit, 2)
		}
	}
	contains(t, shell(t, dir, "runner test --format text --format json -o a -o ./a").stderr, "two formats would go to one place")
	for _, redirection := range []string{"/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"} {
		shell(t, dir, "runner test -o "+redirection)
	}
	log := read(t, dir, "log")
	equal(t, []int{strings.Count(log, "earlier"), strings.Count(log, "1 error")}, []int{1, 3})
}

func TestTextCommandsNothing(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"::warning::a.yaml": `{apiVersion: v1, kind: ConfigMap, dta: {a: b}, metadata: {name: "##[error]##vso[a]\u202E"}}` + " # \u202E\n"})
	for _, command := range []string{
		"test -v", "test --format json", "test --format tap", "test --format github", "render", "baseline -o /dev/stdout",
		"test --format markdown", "diff --base " + t.TempDir(), "diff --format markdown --base " + t.TempDir(),
		"topology", "topology --format json", "topology --format html", "topology --format dot", "topology --format mermaid",
		"test --base " + t.TempDir(), "test --format sarif", "fix --dry-run", "fix",
	} {
		result := run(t, dir, strings.Fields(command)...)
		contains(t, result.stdout, "error")
		for line := range strings.Lines(result.stdout + result.stderr) {
			if strings.HasPrefix(strings.TrimSpace(line), "::warning::") || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") || strings.Contains(line, "\u202E") {
				t.Errorf("%s prints %.200q", command, line)
			}
		}
	}
}

func TestTwoRunsRenderTheSame(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"Chart.yaml": chartFile, "templates/a.yaml": `{{ $ca := genCA "a" 1 }}
apiVersion: v1
kind: ConfigMap
metadata: {name: a-{{ uuidv4 }}-{{ now | unixEpoch }}-{{ randInt 0 99999 }}}
data:
  a: {{ list (now | date "150405.000000") (date "05.000000" "") (randAscii 9) (randBytes 9) (shuffle "abcdefghij") (htpasswd "a" "b") | toJson | quote }}
  b: {{ list $ca.Cert (genSignedCert "a" nil (list "a") 1 $ca).Key (genPrivateKey "rsa") (keys (dict "a" 1 "b" 2 "c" 3 "d" 4 "e" 5)) | toJson | quote }}
`})
	first := run(t, dir, "render")
	contains(t, first.stdout, "BEGIN CERTIFICATE")
	equal(t, run(t, dir, "render").stdout, first.stdout)
}
