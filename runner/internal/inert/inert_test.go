package inert_test

import (
	"encoding/json"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"café ## plain :: text": "café ## plain :: text",
		"a\nb\x1b[2J":           `a\nb\x1b[2J`,
		"left\u202eright":       `left\u202eright`,
		"  ::error::x":          `  \x3a:error::x`,
		"x ##[group]":           `x #\x23[group]`,
		"###VSO[task.done]":     `##\x23VSO[task.done]`,
	} {
		if got := inert.Text(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	if got, want := inert.Lines("a\tb\n::c\r\n", "> "), "a  b\n> \\x3a:c\\r"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONKeepsTheValue(t *testing.T) {
	for value, want := range map[string]string{
		"é":            `"é"`,
		"##teamcity[x": `"#\u0023teamcity[x"`,
		"\x7f\u202e":   `"\u007f\u202e"`,
		"\U000e0041":   `"\udb40\udc41"`,
	} {
		data, _ := json.Marshal(value)
		got := inert.JSON(data)
		var read string
		if err := json.Unmarshal(got, &read); err != nil || read != value || string(got) != want {
			t.Errorf("%q: got %s, which reads as %q, %v; want %s", value, got, read, err, want)
		}
	}
}
