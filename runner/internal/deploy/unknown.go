package deploy

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// UnknownText stands for a value that only the cluster, a program or a secret store has.
const UnknownText = "${unknown}"

// HasVariable reports whether text holds UnknownText, or a variable that was left as it is written.
func HasVariable(text string) bool {
	return strings.Contains(text, "${")
}

// IsUnfilled reports whether text holds a variable or a template's action, so that its final form is not known.
func IsUnfilled(text string) bool {
	return HasVariable(text) || strings.Contains(text, "{{")
}

// WithUnknownTexts returns the object with the strings that isUnknown picks listed as unknown.
func WithUnknownTexts(object *manifest.Object, isUnknown func(string) bool) *manifest.Object {
	if paths := manifest.PathsOf(object.Value, isUnknown); len(paths) > 0 {
		object = object.WithUnknown(paths...)
	}
	return withUnknownData(object, isUnknown)
}

// withUnknownData puts base64 in place of a Secret's unknown values, so that it keeps their keys when it is decoded.
func withUnknownData(object *manifest.Object, isUnknown func(string) bool) *manifest.Object {
	if !object.IsSecret() {
		return object
	}
	data := manifest.Map(object.Value, "data")
	for _, name := range slices.Sorted(maps.Keys(data)) {
		value, _ := data[name].(string)
		if decoded, _ := base64.StdEncoding.DecodeString(value); isUnknown(value) || isUnknown(string(decoded)) {
			path := manifest.Path{"data", name}
			object = object.With(path, base64.StdEncoding.EncodeToString([]byte(UnknownText))).WithUnknown(path)
		}
	}
	return object
}

// WithUnknownTexts returns the output with the strings that isUnknown picks listed as unknown.
func (o Output) WithUnknownTexts(isUnknown func(string) bool) Output {
	return o.Map(func(object *manifest.Object) *manifest.Object { return WithUnknownTexts(object, isUnknown) }).Blurred()
}

// Blurred marks every namespace as partly unseen if an object's name, labels or selector is unknown, since a reference may mean that object.
func (o Output) Blurred() Output {
	isSelecting := func(path manifest.Path) bool {
		return slices.Contains(path, "labels") || slices.Contains(path, "selector")
	}
	for _, object := range o.Objects() {
		if object.HasUnknownIdentity() || slices.ContainsFunc(object.Unknown, isSelecting) {
			o.Blur(manifest.AnyNamespace)
		}
	}
	return o
}
