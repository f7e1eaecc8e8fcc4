package parse_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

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
	for _, seed := range []string{
		placed, head + head, head + "--- x\n...\n", head + "a: &a [*a]\n", head + "? [a]\n: b\n", head + "a: |\n  ---\n",
		`{"apiVersion":"v1","kind":"List","items":[{"kind":"Pod","apiVersion":"v1","a":1,"a":2}]} {"kind"`,
	} {
		f.Add([]byte(seed))
	}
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
