package parse_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/fuzzseed"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

var scalars = []string{
	"yes", "No", "on", "y", "~", "null", "''", "0644", "0o17", "0x1F", "0b11", "1_000", "1e3", "1.0", "1.5", ".5", "-0", "+12", "1:30", "09",
	"9223372036854775807", "9223372036854775808", "1e21", "2001-12-14", "2001-12-14T21:59:43Z", `"a\u00e9\n"`, "!!str 1", "!!binary aGk=", "text",
	".inf", "[]", "{}",
}

func randomYAML(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(3) == 0 {
		return scalars[random.IntN(len(scalars))]
	}
	if random.IntN(2) == 0 {
		return "[" + randomYAML(random, depth-1) + ", " + randomYAML(random, depth-1) + "]"
	}
	// kubectl refuses a key past int64, where we read it as a float; no kind has a field of that name.
	key := strings.Replace(scalars[random.IntN(len(scalars))], "9223372036854775808", "key", 1)
	return "{" + key + " : " + randomYAML(random, depth-1) + "}"
}

func TestValuesAreThoseOfKubectl(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := "base: &base {a: " + randomYAML(random, 3) + ", b: 1}\nearly: {b: 2, <<: *base}\nlate: {<<: *base, b: 2}\n"
		var want any
		data, wantErr := yaml.YAMLToJSON([]byte(text))
		if wantErr == nil {
			wantErr = json.Unmarshal(data, &want)
		}
		got, err := parse.Documents("a.yaml", []byte(text))[0].Value()
		if diff := cmp.Diff(want, got); diff != "" || (err == nil) != (wantErr == nil) {
			t.Fatalf("%s\nerror %v, want %v\n%s", text, err, wantErr, diff)
		}
	}
}

func TestSharingPartsChangesNoValue(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	values := func(result parse.Result) (all []map[string]any) {
		for _, object := range result.Objects {
			all = append(all, object.Value)
		}
		return all
	}
	for range 3000 {
		// The item gets the type of its list, which its twin must not.
		const list = "apiVersion: v1\nkind: PodList\nitems: [{spec: X}, {kind: Job, apiVersion: v1, twin: {spec: X}}]\n"
		text := strings.ReplaceAll(list, "X", randomYAML(random, 3))
		if diff := cmp.Diff(values(parse.Manifests("a.yaml", []byte(text))), values(parse.File("a.yaml", []byte(text)))); diff != "" {
			t.Fatalf("%s\n%s", text, diff)
		}
	}
}

func TestAQuotedKeyWinsOverANumberOfItsSpelling(t *testing.T) {
	t.Parallel()
	for range 50 {
		got, _ := parse.Documents("a.yaml", []byte(`{"1": text, 1: number}`))[0].Value()
		if diff := cmp.Diff(map[string]any{"1": "text"}, got); diff != "" {
			t.Fatal(diff)
		}
	}
}

const placed = `# comment
---
shared: &shared
  cpu: 1
spec:
  on: "quoted"
  list:
    - name: é
      value: x
    - plain
  merged:
    <<: *shared
    own: 2
---
{"a\/b": [1,
	{"é": 2, "key": true}]}
`

func TestLocate(t *testing.T) {
	t.Parallel()
	documents := parse.Documents("a.yaml", []byte(placed))
	for _, test := range []struct {
		document int
		path     manifest.Path
		want     [3]int
	}{
		{0, nil, [3]int{3, 1, 7}},
		{0, manifest.Path{"spec", "true"}, [3]int{6, 3, 15}},
		{0, manifest.Path{"spec", "list", 0}, [3]int{8, 7, 14}},
		{0, manifest.Path{"spec", "list", 1}, [3]int{10, 7, 12}},
		{0, manifest.Path{"spec", "list", 2, "absent"}, [3]int{7, 3, 7}},
		{0, manifest.Path{"spec", "merged", "cpu"}, [3]int{4, 3, 9}},
		{1, manifest.Path{"a/b", 1, "key"}, [3]int{16, 11, 22}},
	} {
		got := documents[test.document].Locate(test.path)
		if diff := cmp.Diff(test.want, [3]int{got.Line, got.Column, got.EndColumn}); diff != "" {
			t.Errorf("%s: %s", test.path, diff)
		}
	}
}

// FuzzPositions holds that no input causes a panic, and that every place lies in the file.
func FuzzPositions(f *testing.F) {
	const head = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n"
	fuzzseed.Add(f, 2000,
		placed, head+head, head+"--- x\n...\n", head+"a: &a [*a]\n", head+"? [a]\n: b\n", head+"a: |\n  ---\n",
		`{"apiVersion":"v1","kind":"List","items":[{"kind":"Pod","apiVersion":"v1","a":1,"a":2}]} {"kind"`,
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		lines := 1 + strings.Count(string(data), "\n") + strings.Count(string(data), "\r")
		inFile := func(place manifest.Location) {
			if place.Line < 1 || place.Line > lines || place.Column < 1 || place.EndColumn <= place.Column {
				t.Errorf("%+v is not among %d lines", place, lines)
			}
		}
		result := parse.Manifests("a.yaml", data)
		for _, finding := range result.Findings {
			inFile(finding.Location)
		}
		for _, object := range result.Objects {
			for key := range object.Value {
				inFile(object.Origin.Locate(manifest.Path{key, 0, "name"}))
			}
		}
	})
}

func TestSpans(t *testing.T) {
	t.Parallel()
	const text = "a: &a {b: é}\nc: *a\nd:\n  e: 'x😀' # note\n  f: \"\\n\"\n  g: [1, 22]\n"
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for saved, mark := range map[string]string{text: "", "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"): "", utf16: "\xfe\xff"} {
		document := parse.Documents("a.yaml", []byte(saved))[0]
		for _, test := range []struct {
			path  manifest.Path
			want  string
			exact bool
		}{
			{manifest.Path{"d", "e"}, "e: 'x😀'", true},
			{manifest.Path{"d", "g", 1}, "22", true},
			{manifest.Path{"d", "absent"}, "d", false},
			{manifest.Path{"c", "b"}, "b: é", false},
			{manifest.Path{"d", "f"}, `f: "\n`, false},
		} {
			span := document.Locate(test.path).Span
			if got := parse.Text([]byte(mark + saved[span.Start:span.End])); got != test.want || span.Exact != test.exact {
				t.Errorf("%s in %q: got %q, exact: %t", test.path, saved, got, span.Exact)
			}
		}
	}
}

func TestWhatLooksLikeAManifest(t *testing.T) {
	t.Parallel()
	const service = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n"
	for text, want := range map[string]string{
		"  " + strings.ReplaceAll(service, "\n", "\n  ") + "   labels: x\n":                "not valid YAML",
		strings.ReplaceAll(service, " ", "\u00a0"):                                         "no-break spaces",
		"apiVersion: example.com/v1\nkind: Thing\nmetadata:\n\u00a0\u00a0name: a\n":        "no-break spaces",
		"ApiVersion: v1\nKind: Service\nMetadata:\n  Name: web\n":                          "wrong case",
		"kind: List\nitems:\n- {apiVersion: v1, kind: Service, metadata: {name: web}}\n":   "`apiVersion` is missing",
		"{{- if .Values.a }}\n" + service + "{{- end }}\n":                                 "template",
		"apiVersion: v1alpha1\nkind: HostnameConfig\nhostname: a\n":                        "",
		"machine: {{ x\n  contents: |\n    " + strings.ReplaceAll(service, "\n", "\n    "): "",
		"Metadata:\n  Name: stack\nResources: {}\n":                                        "",
	} {
		got := parse.File("a.yaml", []byte(text))
		if got.Skipped != (want == "") || want != "" && !strings.Contains(got.Findings[0].Message, want) {
			t.Errorf("%q: got %+v, want %q", text, got.Findings, want)
		}
	}
}

func TestMarked(t *testing.T) {
	t.Parallel()
	const text = "# é\napiVersion: v1\nkind: List\nitems:\n- kind: Pod\n  apiVersion: v1\n- {apiVersion: v1, kind: Pod}\n---\n" +
		"{\"apiVersion\": \"v1\", \"kind\": \"Pod\"} {\"apiVersion\": \"v1\",\n\"kind\": \"Pod\"}\n---\n  apiVersion: v1\n  kind: Pod\n"
	marked := parse.Manifests("a.yaml", parse.Manifests("a.yaml", []byte(text)).Marked("mark", strconv.Itoa))
	if len(marked.Objects) != 5 || len(marked.Findings) > 0 {
		t.Fatalf("got %+v", marked)
	}
	for index, object := range marked.Objects {
		if diff := cmp.Diff(map[string]any{"apiVersion": "v1", "kind": "Pod", "mark": strconv.Itoa(index)}, object.Value); diff != "" {
			t.Error(diff)
		}
	}
}

func TestADocumentTooLargeToParseHasAPlace(t *testing.T) {
	t.Parallel()
	document := parse.Documents("values.yaml", []byte("a: ["+strings.Repeat("1,", 1_600_000)+"]"))[0]
	if got := document.Locate(manifest.Path{"a"}).String(); got != "values.yaml:1:1" {
		t.Errorf("got %s", got)
	}
}
