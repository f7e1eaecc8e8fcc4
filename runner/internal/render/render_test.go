package render_test

import (
	"strings"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

func TestMain(m *testing.M) { dt.Main(m) }

func TestWrite(t *testing.T) {
	for name, test := range map[string]struct{ fields, kind, wanted, unwanted string }{
		"a Secret keeps its keys":       {"data: {key: aHVudGVyMg==}, stringData: {other: hunter2}", "Secret", "other: (hidden)", "aHVudGVyMg"},
		"data of the wrong type":        {"stringData: [hunter2]", "Secret", "stringData: (hidden)", "hunter2"},
		"a Secret that another carries": {"spec: {extra: [{kind: Secret, stringData: {a: hunter2}}]}", "Carrier", "a: (hidden)", "hunter2"},
		"one that it carries as text":   {`spec: {patch: "kind: Secret\nstringData: {a: hunter2}"}`, "Carrier", "patch: (hidden)", "hunter2"},
		"a value under a misspelt key":  {"stringdata: {a: hunter2}", "secret", "stringdata: (hidden)", "hunter2"},
		"a command to a CI system":      {`data: {a: "x\n::error::a ##[error]b"}`, "ConfigMap", `x\n::error::a #\u0023[error]b`, "##["},
		"a reference to one":            {"spec: {ref: {kind: Secret, name: login}}", "Carrier", "name: login", "hidden"},
		"an escape sequence":            {`data: {a: "\e[2J"}`, "ConfigMap", `\e[2J`, "\x1b"},
		"a change of direction":         {`data: {a: "\u202Ea"}`, "ConfigMap", `\u202e`, "\u202e"},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			if err := render.Write(&out, dt.Files{"a.yaml": dt.Manifest("v1", test.kind, "a", test.fields)}.Load(t).Sets); err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(out.String(), test.wanted) || strings.Contains(out.String(), test.unwanted) {
				t.Errorf("want %q and not %q in:\n%s", test.wanted, test.unwanted, &out)
			}
		})
	}
}
