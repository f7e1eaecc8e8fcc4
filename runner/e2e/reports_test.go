package e2e_test

import (
	"encoding/xml"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

var allFormats = []string{"text", "json", "sarif", "github", "gitlab", "junit", "tap", "table", "markdown"}

func TestTextReport(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"a.yaml": misspelt, "compose.yaml": "services: {}\n"})
	got := check(t, dir).Findings[0]
	equal(t, run(t, dir, "test").stdout, "a.yaml:5:1: error: "+got.Message+` [unknown-field]
    5 | dta: {}
      | ^^^
    in: ConfigMap default/last, dta
   fix: `+got.Remediation+`

`+"`runner fix`"+` can mend 1 finding.
1 error, 0 warnings. Checked 1 file, 1 object, 1 set; skipped 1 file; 0 kinds with no schema.
`)
}

func TestManyWarningsFold(t *testing.T) {
	t.Parallel()
	contents := files{".crosscheck.yaml": onlyLatestTag}
	for _, name := range strings.Split("abcdefghij", "") {
		contents[name+".yaml"] = latestPod(name)
	}
	dir := tree(t, contents)
	folded := run(t, dir, "test").stdout
	contains(t, folded, "    10  latest-tag  ", "(a.yaml:7)")
	equal(t, strings.Count(folded, "latest-tag"), 1)
	equal(t, strings.Count(run(t, dir, "test", "--verbose").stdout, "[latest-tag]"), 10)
}

// inRepository returns a subfolder of a repository, holding a file with an awkward name and one error.
func inRepository(t *testing.T) string {
	t.Helper()
	return filepath.Join(tree(t, files{".git/HEAD": "", "k8s/a, b.yaml": misspelt}), "k8s")
}

type sarifLog struct {
	Runs []struct {
		Results []struct {
			RuleID, Level       string
			PartialFingerprints map[string]string
			Locations           []struct {
				PhysicalLocation struct {
					ArtifactLocation struct{ URI string }
					Region           map[string]int
				}
			}
		}
	}
}

func TestSARIF(t *testing.T) {
	t.Parallel()
	dir := inRepository(t)
	result := decode[sarifLog](t, run(t, dir, "test", "--format", "sarif")).Runs[0].Results[0]
	place := result.Locations[0].PhysicalLocation
	equal(t, []string{result.RuleID, result.Level, place.ArtifactLocation.URI}, []string{"unknown-field", "error", "k8s/a,%20b.yaml"})
	equal(t, place.Region, map[string]int{"startLine": 5, "startColumn": 1, "endLine": 5, "endColumn": 4})

	write(t, dir, files{"a, b.yaml": "# moved\n" + misspelt})
	moved := decode[sarifLog](t, run(t, dir, "test", "--format", "sarif")).Runs[0].Results[0]
	equal(t, moved.PartialFingerprints, map[string]string{"primaryLocationLineHash": result.PartialFingerprints["primaryLocationLineHash"]})
}

func TestSARIFIsValid(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile(shared(t, "schemas/sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{tree(t, files{"a.yaml": configMapNamed("clean")}), filepath.Join(repoRoot, "testdata", "cases")} {
		log := decode[any](t, run(t, dir, "test", "--format", "sarif"))
		if err := schema.Validate(log); err != nil {
			t.Errorf("%#v", err)
		}
	}
}

func TestCIFormats(t *testing.T) {
	t.Parallel()
	dir := inRepository(t)
	contains(t, run(t, dir, "test", "--format", "github").stdout, "::error file=k8s/a%2C b.yaml,line=5,col=1,endColumn=3,title=unknown-field::ConfigMap default/last: ")
	contains(t, run(t, dir, "test", "--format", "tap").stdout, "1..1\nnot ok 1 - a, b.yaml - crosscheck - unknown-field: line 5: ")
	contains(t, run(t, dir, "test", "--format", "table").stdout, "failure", "unknown-field")

	issue := decode[[]map[string]any](t, run(t, dir, "test", "--format", "gitlab"))[0]
	equal(t, []any{issue["check_name"], issue["severity"], issue["location"]},
		[]any{"unknown-field", "major", map[string]any{"path": "k8s/a, b.yaml", "lines": map[string]any{"begin": 5.0}}})

	var junit struct {
		Suite struct {
			Failures int `xml:"failures,attr"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(run(t, dir, "test", "--format", "junit").stdout), &junit); err != nil || junit.Suite.Failures != 1 {
		t.Errorf("junit: %+v, %v", junit, err)
	}
}

func TestSeveralFormatsInOneRun(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"k8s/a.yaml": misspelt})
	both := run(t, dir, "test", "k8s", "--format", "text", "--format", "sarif", "--output", "out/report.sarif")
	equal(t, both.stdout, run(t, dir, "test", "k8s").stdout)
	equal(t, read(t, dir, "out/report.sarif"), run(t, dir, "test", "k8s", "--format", "sarif").stdout)
}

func TestManifestTextStaysInert(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"a\x1b[2J\n::error::.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: "\e[31m\n::stop-commands::x\r\u009b\u202e ##[error] <script> # TODO"
"\e]0;\a\nok 1\n::warning::": 1
`})
	active := regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}]|(?m)^\s*::(stop-commands|warning::|error::)|^ok 1`)
	for _, format := range allFormats {
		result := run(t, dir, "test", "--format", format, "--verbose")
		equal(t, result.exit, 1)
		text := result.stdout
		if format == "junit" {
			text = strings.ReplaceAll(text, "\t", "")
		}
		if found := active.FindString(text); found != "" {
			t.Errorf("%s prints %q:\n%q", format, found, text)
		}
		if banned := map[string]string{"github": "##[", "junit": "<script>", "tap": " # TODO"}[format]; banned != "" && strings.Contains(text, banned) {
			t.Errorf("%s prints %q", format, banned)
		}
	}
}

func TestSecretValuesAreNeverPrinted(t *testing.T) {
	t.Parallel()
	const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
	for name, contents := range map[string]files{
		"not base64":   {"a.yaml": head + "data:\n  password: hunter2!\n"},
		"mistyped":     {"a.yaml": head + "stringData:\n  pin: 8675309\n  list: [hunter2]\n"},
		"bad key":      {"a.yaml": head + "stringData: {ok: hunter2, bad key: hunter2}\n"},
		"repeated key": {"a.yaml": head + "stringData:\n  password: hunter2\n  password: hunter2\n"},
		"misspelt":     {"a.yaml": head + "stringDta: {password: hunter2}\n"},
		"not a map":    {"a.yaml": head + "stringData: hunter2\n"},
		"syntax":       {"a.yaml": head + "stringData:\n  password: hunter2: x\n"},
		"alias":        {"a.yaml": head + "stringData:\n  password: *hunter2\n"},
		"tag":          {"a.yaml": head + "stringData:\n  password: !!int hunter2\n"},
		"odd key":      {"a.yaml": head + "stringData:\n  password: {{hunter2}}\n"},
		"cut in two":   {"a.yaml": head + "stringData:\n---\n  password: hunter2\n"},
		"no kind":      {"a.yaml": "apiVersion: v1\ndata: {password: hunter2}\nmetadata: {name: a}\n"},
		"bad JSON":     {"a.yaml": head + "type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: '{hunter2'\n"},
		"one line": {"a.json": `{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "A"}},` +
			`{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "stringData": {"password": "hunter2"}}]}`},
		"generator": {"kustomization.yaml": "secretGenerator: [{name: Bad, literals: [password=hunter2]}]\n"},
		"chart": {
			"Chart.yaml":       "apiVersion: v2\nname: a\nversion: 1.0.0\n",
			"templates/a.yaml": head + "data:\n  password: {{ .Values.password | default \"hunter2!\" }}\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := tree(t, contents)
			args := []string{"test", "--verbose"}
			for _, format := range allFormats {
				args = append(args, "--format", format, "--output", "out/"+format)
			}
			result := run(t, dir, args...)
			equal(t, result.exit, 1)
			for format, text := range snapshot(t, filepath.Join(dir, "out")) {
				if text += result.stderr; strings.Contains(text, "hunter2") || strings.Contains(text, "8675309") {
					t.Errorf("%s shows the value:\n%s", format, text)
				}
			}
		})
	}
}
