package helmfile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// release is the work on one release. It has a copy of the state, so that a file which it lacks casts no doubt on the others.
type release struct {
	*state
	own entry
	// layers are the templates that it inherits from and then its own entry, each without the keys that it leaves out.
	layers []layer
	// about is what templates see as .Release.
	about map[string]any
	// broken says that helmfile would fail on it, which has been reported.
	broken bool
	doubts []manifest.Doubt
}

type layer struct {
	entry
	except []string
}

func (s *state) addRelease(ctx context.Context, own entry) {
	r := &release{state: new(*s), own: own}
	r.inherit(own, nil, s.all("defaultInherit"), 0)
	r.describe(ctx)
	if r.broken || !r.isInstalled(ctx) {
		return
	}
	name, namespace := manifest.Text(r.about, "Name"), manifest.Text(r.about, "Namespace")
	unit := &deploy.Unit{Name: "release " + strings.TrimPrefix(namespace+"/"+name, "/"), Applier: manifest.Helm, Target: deploy.Target{Namespace: namespace}}
	if deploy.HasVariable(name + namespace) {
		r.doubts = append(r.doubts, manifest.Doubt{Why: "the release's name or namespace is not known"})
	}
	context := manifest.Text(r.about, "KubeContext")
	if s.context = cmp.Or(s.context, &context); context != *s.context {
		unit.Target.Cluster = cmp.Or(context, "current context")
	}
	for _, key := range []string{"jsonPatches", "strategicMergePatches", "transformers", "postRenderer", "dependencies"} {
		if at := r.field(key); at.value() != nil {
			r.doubts = append(r.doubts, manifest.Doubt{Why: "it was rendered without the release's `" + key + "`"})
			s.output.Lack(manifest.Gap{Kind: manifest.GapGenerator, What: key + " of " + unit.Name, Namespace: namespace, Values: name, Finding: manifest.Finding{
				Location: at.location(), Message: "helmfile runs a program for this, so the release is checked without it",
			}})
		}
	}
	r.setSource(ctx, unit)
	if !r.broken {
		unit.Doubts, s.output.Units = r.doubts, append(s.output.Units, unit)
	}
}

func (r *release) inherit(from entry, except []string, first []entry, depth int) {
	for _, parent := range slices.Concat(first, from.items("inherit")) {
		if found := r.setting("templates", cmp.Or(parent.text(), parent.text("template"))); found.value() != nil && depth < mostNested {
			r.inherit(found, slices.Concat(except, manifest.Texts(parent.value(), "except")), nil, depth+1)
		}
	}
	r.layers = append(r.layers, layer{from, except})
}

// field returns the strongest entry for a key, which may hold nothing.
func (r *release) field(key string) entry {
	for _, each := range slices.Backward(r.layers) {
		if each.child(key).value() != nil && !slices.Contains(each.except, key) {
			return each.child(key)
		}
	}
	return r.own.child(key)
}

// list joins those that the layers have for a key.
func (r *release) list(key string) (items []entry) {
	for _, each := range r.layers {
		if !slices.Contains(each.except, key) {
			items = append(items, each.items(key)...)
		}
	}
	return items
}

// fill runs a string of the release as a template.
func (r *release) fill(ctx context.Context, at entry, text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	result := r.execute(ctx, r.folder, text, r.about)
	if result.Failure == "" {
		return result.Texts[0]
	}
	r.broken = true
	r.output.Fail(r.failure(at.location(), result.Failure, text))
	return ""
}

func (r *release) filled(ctx context.Context, key string) string {
	at := r.field(key)
	if at.value() == nil {
		return ""
	}
	return strings.TrimSpace(r.fill(ctx, at, fmt.Sprint(at.value())))
}

// describe works out .Release, whose fields may be templates of each other.
func (r *release) describe(ctx context.Context) {
	labels := map[string]any{}
	for _, each := range r.layers {
		maps.Copy(labels, manifest.Map(each.value(), "labels"))
	}
	maps.Copy(labels, manifest.Map(r.setting("commonLabels").value()))
	context := cmp.Or(r.setting("kubeContext").text(), r.field("kubeContext").text(), r.setting("environments", r.environment, "kubeContext").text(), r.setting("helmDefaults", "kubeContext").text())
	r.about = map[string]any{"Labels": labels, "KubeContext": context}
	keys := [][2]string{{"Name", "name"}, {"Namespace", "namespace"}, {"Chart", "chart"}, {"ChartVersion", "version"}}
	for _, key := range keys {
		r.about[key[0]] = r.field(key[1]).text()
	}
	// The second round fills a field whose template reads a later one.
	for range 2 {
		for _, key := range keys {
			if !r.broken {
				r.about[key[0]] = r.filled(ctx, key[1])
			}
		}
	}
	r.about["Namespace"] = cmp.Or(r.setting("namespace").text(), manifest.Text(r.about, "Namespace"))
}

// isInstalled reports whether the release is switched on. It counts as on if the switch's value is not known.
func (r *release) isInstalled(ctx context.Context) bool {
	if r.field("installed").value() == false || r.filled(ctx, "installedTemplate") == "false" {
		return false
	}
	condition := cmp.Or(r.filled(ctx, "conditionTemplate"), r.filled(ctx, "condition"))
	if condition == "" || strings.EqualFold(condition, "true") || isUnknown(condition) {
		return true
	}
	value := pathOf(condition).Lookup(r.values())
	return value == true || isUnknown(manifest.Text(value))
}

func (r *release) setSource(ctx context.Context, unit *deploy.Unit) {
	made := r.findChart(ctx, unit)
	made.Values = r.valuesOf(ctx)
	made.APIVersions = slices.Concat(manifest.Texts(r.field("apiVersions").value()), manifest.Texts(r.setting("apiVersions").value()))
	made.KubernetesVersion = cmp.Or(r.field("kubeVersion").text(), r.setting("kubeVersion").text())
	made.SkipSchemas = r.field("skipSchemaValidation").value() == true || r.setting("helmDefaults", "skipSchemaValidation").value() == true
	if r.lacking {
		r.doubts = append(r.doubts, manifest.Doubt{Why: "some of the release's values are not at hand", Untraced: true})
	}
	if unit.Source == nil {
		unit.Source = made
	}
	for _, path := range made.Paths() {
		r.output.Use(deploy.File{Path: path, Part: true})
	}
}

// findChart returns the release without its values. If `chart` names a kustomization or plain manifests, it sets the unit's source too.
func (r *release) findChart(ctx context.Context, unit *deploy.Unit) helm.Release {
	at, chart := r.field("chart"), manifest.Text(r.about, "Chart")
	if chart == "" {
		at, chart = r.field("directory"), r.filled(ctx, "directory")
	}
	made := helm.Release{
		Loader: r.Charts, Name: manifest.Text(r.about, "Name"), Namespace: cmp.Or(unit.Target.Namespace, "default"), AnyNamespace: unit.Target.Namespace == "",
		Remote: helm.Remote{Name: chart, Version: manifest.Text(r.about, "ChartVersion"), Location: at.location()},
	}
	path := r.Tree.Real(source.Join(r.folder, chart))
	alias, name, _ := strings.Cut(chart, "/")
	repository := slices.IndexFunc(r.all("repositories"), func(each entry) bool { return each.text("name") == alias })
	switch {
	case repository >= 0:
		found := r.all("repositories")[repository]
		made.Remote.Repository, made.Remote.Name = found.text("url"), name
		if manifest.IsTrue(found.value(), "oci") {
			made.Remote.Repository = "oci://" + made.Remote.Repository
		}
	case chart == "":
		r.broken = true
		r.output.Fail(manifest.Finding{Rule: ruleRender, Location: r.own.location(), Message: "the release has no `chart`"})
	case deploy.HasVariable(chart) || remote.MatchString(chart):
	case helm.IsChart(r.Tree, path) || r.Tree.Exists(path) && !r.Tree.IsFolder(path):
		made.Path, unit.Folder = path, path
	case kustomize.FileIn(r.Tree, path) != "":
		unit.Source, unit.Folder = r.Kustomizations.Read(ctx, path), path
	case r.Tree.IsFolder(path):
		unit.Source, unit.Folder = deploy.Ready(r.manifestsIn(ctx, path)), path
	case strings.HasPrefix(chart, ".") || filepath.IsAbs(chart):
		r.broken = true
		r.output.Fail(r.missing(at, chart, path))
	}
	if unit.Source == nil && made.Path == "" {
		made.UseFetched(helm.Published(made.Remote.Repository, made.Remote.Name, made.Remote.Version))
	}
	return made
}

// manifestsIn reads a folder that helmfile makes a chart of.
func (r *release) manifestsIn(ctx context.Context, folder string) deploy.Output {
	var outputs []deploy.Output
	files, _, _ := r.Tree.Walk(ctx, []string{folder}, source.Selection{Wanted: directory.HasManifestName})
	for _, file := range files {
		if parsed := r.Kustomizations.Files.Sniff(file); !parsed.Skipped {
			outputs = append(outputs, directory.Output(file.Real, parsed))
		}
	}
	return deploy.Join(outputs...).AsOnePart()
}
