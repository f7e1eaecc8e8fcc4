package helmfile

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// valuesOf returns the release's values in helmfile's order, the weakest first.
func (r *release) valuesOf(ctx context.Context) (values helm.Values) {
	handler := cmp.Or(r.field("missingFileHandler").text(), r.setting("missingFileHandler").text())
	for _, key := range []string{"valuesTemplate", "values", "secrets"} {
		if key == "secrets" {
			handler = ignoreMissing
		}
		for _, each := range r.list(key) {
			for _, layer := range r.layersOf(ctx, each, key == "valuesTemplate", handler) {
				if key == "secrets" {
					layer = layer.WithUnknown(func(string) bool { return true })
				}
				values = append(values, layer)
			}
		}
	}
	for _, key := range []string{"setTemplate", "set", "setString"} {
		for _, each := range r.list(key) {
			values = append(values, r.assignment(ctx, each, key))
		}
	}
	return values
}

// layersOf reads one entry of values, which is a map or names files.
func (r *release) layersOf(ctx context.Context, at entry, isTemplate bool, handler string) (layers helm.Values) {
	if at.text() == "" {
		holder := at.holder
		if isTemplate {
			holder = holder.With(at.at, manifest.MapTexts(at.value(), func(text string) string { return r.fill(ctx, at, text) }))
		}
		return helm.Values{helm.ObjectLayer(holder, at.at).WithUnknown(isUnknown)}
	}
	faults := len(r.output.Findings)
	for _, path := range r.find(at, r.field("valuesPathPrefix").text()+r.fill(ctx, at, at.text()), handler) {
		if layer, ok := r.valuesIn(ctx, path, r.about); ok {
			layers = append(layers, layer)
		} else {
			r.output.Use(deploy.File{Path: path, Part: true})
		}
	}
	r.broken = r.broken || len(r.output.Findings) > faults
	return layers
}

// escapes keeps --set from reading a list or a further assignment in a value.
var escapes = strings.NewReplacer(",", `\,`, "{", `\{`, "}", `\}`)

func (r *release) assignment(ctx context.Context, at entry, key string) helm.Layer {
	syntax, name, value := worker.Set, at.text("name"), ""
	if written := at.child("value").value(); written != nil {
		value = fmt.Sprint(written)
	}
	if key == "setTemplate" {
		name, value = r.fill(ctx, at, name), r.fill(ctx, at, value)
	}
	value = escapes.Replace(value)
	if listed := manifest.List(at.value(), "values"); listed != nil {
		items := make([]string, len(listed))
		for i, item := range listed {
			items[i] = escapes.Replace(fmt.Sprint(item))
		}
		value = "{" + strings.Join(items, ",") + "}"
	}
	if at.text("file") != "" || isUnknown(strings.ReplaceAll(value, `\`, "")) {
		value = deploy.UnknownText
	}
	if key == "setString" {
		syntax = worker.SetString
	}
	return helm.Parameter(syntax, name, value, at.holder, at.at)
}
