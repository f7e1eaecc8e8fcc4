package update_test

import (
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/update"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

func decoded(text string) *manifest.Object {
	object := parse.Manifests("a.yaml", []byte(text)).Objects[0]
	object.Decoded = object.Value
	return object
}

func change(before, after string) *manifest.Object {
	object := decoded(after)
	object.Past = &manifest.Past{Object: decoded(before)}
	return object
}

func pod(container string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, " + container + "}]}}"
}

func secret(fields string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: a}, " + fields + "}"
}

func TestWhatChanges(t *testing.T) {
	image, password := manifest.Path{"spec", "containers", 0, "image"}, manifest.Path{"stringData", "a"}
	for name, test := range map[string]struct {
		before, after string
		unknown       []manifest.Path
		want          string
	}{
		"a value":                     {pod("image: 'a:1'"), pod("image: 'a:2'"), nil, "[spec.containers[0].image]"},
		"a default written out":       {pod("image: 'a:1'"), pod("image: 'a:1', imagePullPolicy: IfNotPresent"), nil, "[]"},
		"a default that stays behind": {pod("image: 'a:1'"), pod("image: a"), nil, "[spec.containers[0].image]"},
		"a value that is taken away":  {pod("image: 'a:1', imagePullPolicy: Never"), pod("image: 'a:1'"), nil, "[spec.containers[0].imagePullPolicy]"},
		"another unit":                {pod("resources: {requests: {memory: 1Gi}}"), pod("resources: {requests: {memory: '1073741824'}}"), nil, "[]"},
		"an empty list":               {pod("image: a"), pod("image: a, args: []"), nil, "[]"},
		"a longer list":               {pod("args: [a]"), pod("args: [b, c]"), nil, "[spec.containers[0].args]"},
		"a value that is not known":   {pod("image: 'a:1'"), pod("image: X"), []manifest.Path{image}, "[]"},
		"data as text":                {secret("data: {a: Yg==}"), secret("stringData: {a: b}"), nil, "[]"},
		"data that is not known":      {secret("data: {a: Yg==}"), secret("stringData: {a: X}"), []manifest.Path{password}, "[]"},
		"a key whose value is not":    {secret("stringData: {b: b}"), secret("stringData: {a: X, b: b}"), []manifest.Path{password}, "[data.a]"},
	} {
		object := change(test.before, test.after)
		object.Unknown = test.unknown
		if got := fmt.Sprint(update.Of(object, builtin.LatestMinor).Changed); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestReplacingLeavesNoDefaultBehind(t *testing.T) {
	object := change(pod("image: 'a:1'"), pod("image: a"))
	object.Delivery = &manifest.Delivery{Method: manifest.Replace}
	if got := fmt.Sprint(update.Of(object, builtin.LatestMinor).Changed); got != "[spec.containers[0].image spec.containers[0].imagePullPolicy]" {
		t.Error(got)
	}
}

func TestIsDue(t *testing.T) {
	spared := change(pod("image: a"), pod("image: b"))
	spared.Past.Spared = true
	for object, want := range map[*manifest.Object]bool{
		change(pod("image: a"), pod("image: b")): true, change(pod("image: a"), pod("image: a")): false, decoded(pod("image: a")): false, spared: false,
	} {
		if update.IsDue(object) != want {
			t.Errorf("%v after %+v: want %v", object.Value, object.Past, want)
		}
	}
}
