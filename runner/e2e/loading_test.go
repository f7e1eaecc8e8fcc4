package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// configMapNamed returns a valid manifest of five lines.
func configMapNamed(name string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\ndata: {}\n", name)
}

// misspelt is a manifest whose fifth line has an unknown field.
const misspelt = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: last\ndta: {}\n"

func utf16(t *testing.T, mark unicode.BOMPolicy, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(unicode.LittleEndian, mark).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func aliasBomb() string {
	text := configMapNamed("bomb") + "l0: &l0 [x, x, x, x, x, x, x, x, x]\n"
	for level := 1; level < 12; level++ {
		text += fmt.Sprintf("l%d: &l%d [%s]\n", level, level, strings.Repeat(fmt.Sprintf("*l%d, ", level-1), 9))
	}
	return text
}

func TestAwkwardFiles(t *testing.T) {
	t.Parallel()
	first := configMapNamed("first")
	jsonMap := `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "%s"}, %s}`
	for name, test := range map[string]struct {
		text    string
		objects int
		errors  []string
		says    string
	}{
		"comment after ---":  {first + "--- # next\n" + misspelt, 2, []string{"11 unknown-field"}, ""},
		"end marker":         {first + "...\n" + misspelt, 2, []string{"11 unknown-field"}, ""},
		"directive":          {"%YAML 1.1\n---\n" + misspelt, 1, []string{"7 unknown-field"}, ""},
		"line separator":     {strings.Replace(misspelt, "name: last", "{name: last, annotations: {a: \"b\u2028  c\"}}", 1), 1, []string{"5 unknown-field"}, ""},
		"CRLF":               {strings.ReplaceAll(first+"---\n"+misspelt, "\n", "\r\n"), 2, []string{"11 unknown-field"}, ""},
		"UTF-16":             {utf16(t, unicode.UseBOM, first+"---\n"+misspelt), 2, []string{"11 unknown-field"}, ""},
		"UTF-16 with no BOM": {utf16(t, unicode.IgnoreBOM, first), 0, []string{"1 unreadable-input"}, "UTF-16"},
		"forgotten ---":      {first + misspelt, 2, []string{"6 duplicate-key", "10 unknown-field"}, "`---`"},
		"stray ---":          {"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n---\ndata: {}\n", 1, []string{"5 missing-type"}, "`kind` is missing"},
		"tab":                {"apiVersion: v1\nkind: ConfigMap\nmetadata:\n\tname: a\n---\n" + misspelt, 1, []string{"4 unreadable-input", "10 unknown-field"}, "tab"},
		"bad indentation":    {"apiVersion: v1\nkind: ConfigMap\nmetadata:\n    name: a\n  labels: {}\n", 0, []string{"5 unreadable-input"}, "not valid YAML"},
		"indented start":     {"  apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n", 0, []string{"2 unreadable-input"}, "not valid YAML"},
		"template":           {"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ name }}\n", 0, []string{"4 unreadable-input"}, "{{ }}"},
		"unknown alias":      {first + "immutable: *fixed\n", 0, []string{"6 unreadable-input"}, "anchor"},
		"wrong case":         {"apiversion: v1\nkind: ConfigMap\nmetadata: {name: a}\n", 0, []string{"1 missing-type"}, "wrong case"},
		"alias bomb":         {aliasBomb() + "---\n" + configMapNamed("after"), 1, []string{"1 unreadable-input"}, "aliases expand"},
		"1,001 levels":       {first + "x: " + strings.Repeat("[", 1001) + strings.Repeat("]", 1001), 0, []string{"1 unreadable-input"}, "1000 levels"},
		"20,000 levels":      {first + "x: " + strings.Repeat("[", 20000) + strings.Repeat("]", 20000), 0, []string{"1 unreadable-input"}, "1000 levels"},
		"15 MB":              {first + strings.Repeat("# "+strings.Repeat("x", 97)+"\n", 150_000) + "---\n" + misspelt, 2, []string{"150011 unknown-field"}, ""},
		"JSON stream":        {fmt.Sprintf(jsonMap+"\n"+jsonMap, "a", `"data": {"url": "a\/b"}`, "b", "\n\t\"dta\": {}"), 2, []string{"3 unknown-field"}, ""},
		"repeated JSON key":  {fmt.Sprintf(jsonMap, "a", "\"data\": {},\n\"data\": {}"), 1, []string{"2 duplicate-key"}, "`data`"},
		"broken JSON":        {"{\"apiVersion\": \"v1\",\n\"kind\": \"ConfigMap\"\n\"metadata\": {}}", 0, []string{"3 unreadable-input"}, "JSON"},
		"typed list":         {"apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n  dta: {}\n", 1, []string{"5 unknown-field"}, ""},
		"binary":             {"\x89PNG\r\n\x1a\n\x00\x00\xff\xfe\x01", 0, nil, ""},
		"broken other YAML":  {"services:\n\t- web: [\n", 0, nil, ""},
		"Grafana's YAML":     {"apiVersion: 1\ndatasources: []\n", 0, nil, ""},
		"kubeconfig":         {"apiVersion: v1\nkind: Config\nclusters: []\n", 0, nil, ""},
		"Helm values":        {"kind: Deployment\nreplicas: 2\n", 0, nil, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := check(t, tree(t, files{"a.yaml": test.text, "neighbour.yaml": configMapNamed("neighbour")}))
			var want []string
			for _, place := range test.errors {
				want = append(want, "a.yaml:"+place)
			}
			equal(t, got.places(anyFinding), want)
			equal(t, got.Summary.Objects, test.objects+1)
			if len(want) == 0 {
				equal(t, got.Summary.Skipped, 1)
			} else if len(got.Findings) > 0 {
				contains(t, got.Findings[0].Message, test.says)
			}
		})
	}
}

func TestStandardInput(t *testing.T) {
	t.Parallel()
	got := decode[report](t, pipe(t, t.TempDir(), misspelt, "test", "-", "--format", "json"))
	equal(t, got.places(anyFinding), []string{"<stdin>:5 unknown-field"})
}

func TestRunsThatCannotBeDone(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		"k8s/a.yaml": configMapNamed("a"), "other/compose.yaml": "services: {}\n",
		"lib/Chart.yaml": "apiVersion: v2\nname: lib\nversion: 1.0.0\ntype: library\n", "empty/kustomization.yaml": "resources: []\n",
	})
	for args, says := range map[string]string{
		"test lib":                          "a library chart renders none",
		"test empty":                        "nothing was checked",
		"test absent":                       "absent",
		"test other":                        "no Kubernetes manifest found",
		"test -":                            "no Kubernetes manifest found",
		"test --format yaml":                "not one of",
		"test --fail-on warnings":           "did you mean `warning`?",
		"test --enable latest-tags":         "did you mean `latest-tag`?",
		"test --enable required-label":      "needs the parameter `key`",
		"test --kubernetes-version 2":       "such as 1.34",
		"test --format text --format sarif": "its own --output",
		"test --baseline absent.json":       "absent.json",
		"tset":                              "unknown command",
	} {
		result := run(t, dir, strings.Fields(args)...)
		equal(t, []any{args, result.exit, result.stdout}, []any{args, 2, ""})
		contains(t, result.stderr, says)
	}
}
