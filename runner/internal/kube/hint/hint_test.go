package hint_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestClosest(t *testing.T) {
	fields := []string{"env", "envFrom", "image", "imagePullPolicy"}
	for _, test := range []struct {
		word      string
		tolerance int
		want      string
	}{
		{"image_pull-policy", hint.Respelt, "imagePullPolicy"},
		{"imgae", hint.Respelt, ""},
		{"imgae", hint.Slip, "image"},
		{"imagePulPolcy", hint.Slip, ""},
		{"imagePulPolcy", hint.Loose, "imagePullPolicy"},
		{"img", hint.Loose, ""},
		{"en", hint.Loose, ""},
	} {
		if got := hint.Closest(test.word, fields, test.tolerance); got != test.want {
			t.Errorf("%s within %d: got %q, want %q", test.word, test.tolerance, got, test.want)
		}
	}
}

func TestUnexpanded(t *testing.T) {
	for text, want := range map[string]string{
		"v${TAG}-slim":    "the unexpanded variable ${TAG}",
		"$(HOST)":         "the unexpanded variable $(HOST)",
		"$REPLICAS":       "the unexpanded variable $REPLICAS",
		"{{ .Values.a }}": "the unexpanded template {{ .Values.a }}",
		"$patch":          "",
		"$5":              "",
		"US$A":            "",
	} {
		if got := hint.Unexpanded(text, false); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if got := hint.Unexpanded("$ECRET", true); got != "an unexpanded variable" {
		t.Errorf("in a Secret: got %q", got)
	}
}

func TestField(t *testing.T) {
	type fields = map[string]*shape.Node
	text := &shape.Node{Type: shape.String}
	service := &shape.Node{Type: shape.Object, Fields: fields{"name": text, "port": text}}
	debugger := &shape.Node{Type: shape.Object, Fields: fields{"target": text}}
	spec := &shape.Node{Type: shape.Object, Fields: fields{"service": service, "hostname": text, "ephemeralContainers": debugger}}
	root := &shape.Node{Type: shape.Object, Fields: fields{"spec": spec, "owner": text}}
	fits := func(node *shape.Node, _ any) bool { return node == text }
	for path, want := range map[string]string{
		"spec.hostName":    "did you mean `hostname`?",
		"spec.owner":       "it is indented too deep, and belongs at `owner`",
		"spec.port":        "it belongs further in, at `spec.service.port`",
		"spec.serviceName": "did you mean `service.name`?",
		"spec.host":        "did you mean `hostname`?",
		"spec.colour":      "",
		"spec.target":      "",
	} {
		_, key, _ := strings.Cut(path, ".")
		document := hint.Document{Node: root, Value: map[string]any{"spec": map[string]any{key: "x"}}, Fits: fits}
		if got, _ := document.Field(manifest.Path{"spec", key}); got.Text != want {
			t.Errorf("%s: got %q, want %q", path, got.Text, want)
		}
	}
}
