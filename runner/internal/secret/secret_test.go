package secret_test

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

func TestVeil(t *testing.T) {
	veil := secret.NewVeil("correct horse\tbattery", "s3cr", "abc")
	for text, want := range map[string]string{
		"`correct horse\tbattery` is wrong":  "`(hidden)` is wrong",
		`"correct horse\tbattery"`:           `"(hidden)"`,
		"cut short: `CORRECT hor…`":          "cut short: `(hidden)…`",
		"a-s3cr-b, but not s3crow, nor abc.": "a-(hidden)-b, but not s3crow, nor abc.",
	} {
		if got := veil.Text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStrays(t *testing.T) {
	for fields, want := range map[string][]string{
		"stringData: {password: hunter2, empty: '', unset: , my key: b}": nil,
		"stringData: {password:hunter2}":                                 {"hunter2"},
		"stringData: {password: a,hunter2}":                              {"hunter2"},
		"stringData: {hunter2!}":                                         {"hunter2!"},
		"data: {'password: hunter2': YQ==}":                              {"hunter2"},
		"type: Opaque\n  password=hunter2":                               {"hunter2"},
	} {
		object := parse.Manifests("a.yaml", []byte("apiVersion: v1\nkind: secret\n"+fields)).Objects[0]
		if got := slices.Compact(secret.Strays(object)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestUnquoted(t *testing.T) {
	for message, want := range map[string]string{
		"yaml: unknown anchor 'hunter2' referenced":        "yaml: unknown anchor '(hidden)' referenced",
		"yaml: cannot decode !!str `hunter2` as a !!int":   "yaml: cannot decode !!str `(hidden)` as a !!int",
		"line [104 117 … 233] has invalid utf8 bytes: hun": "line (hidden) has invalid utf8 bytes: (hidden)",
		`--set: key "hunter2" has no value`:                `--set: key "(hidden)" has no value`,
		"line 3: `web` is no folder":                       "line 3: `web` is no folder",
	} {
		if got := secret.Unquoted(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
