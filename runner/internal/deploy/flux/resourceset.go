package flux

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// Dialect is that of a ResourceSet's templates.
var Dialect = gotemplate.Dialect{Name: "resource-set", Left: "<<", Right: ">>", Prepare: func(call *gotemplate.Call) (template.FuncMap, any) {
	var inputs map[string]any
	_ = json.Unmarshal(call.Data, &inputs) // We wrote it.
	funcs := sprig.HermeticTxtFuncMap()
	maps.Copy(funcs, template.FuncMap{
		"inputs": func() any { return inputs }, "toYaml": gotemplate.ToYAML, "mustToYaml": gotemplate.ToYAML,
		"slugify": func(text string) string { return gotemplate.Slug(text, 63, true) },
	})
	return funcs, nil
}}

// stamp is one template of a ResourceSet.
type stamp struct {
	at   manifest.Path
	text string
	// isText says that it is written as a string, and may give any number of objects.
	isText bool
}

func stampsOf(owner *manifest.Object) (stamps []stamp) {
	holders := []manifest.Path{{"spec"}}
	for i := range manifest.List(owner.Value, "spec", "steps") {
		holders = append(holders, manifest.Path{"spec", "steps", i})
	}
	for _, holder := range holders {
		for i, resource := range manifest.List(owner.Value, holder.Child("resources")...) {
			text, _ := yaml.Marshal(resource) // The value came from JSON.
			stamps = append(stamps, stamp{at: holder.Child("resources", i), text: string(text)})
		}
		if at := holder.Child("resourcesTemplate"); owner.Text(at...) != "" {
			stamps = append(stamps, stamp{at: at, text: owner.Text(at...), isText: true})
		}
	}
	return stamps
}

func (d *Deployer) resourceSet(ctx context.Context, site deploy.Site) []*deploy.Unit {
	owner, stamps := site.Owner, stampsOf(site.Owner)
	inputs, output := inputsOf(site)
	request := gotemplate.Request{Options: []string{"missingkey=error"}}
	for _, each := range stamps {
		request.Texts = append(request.Texts, each.text)
	}
	for _, input := range inputs {
		data, _ := json.Marshal(input) // The value came from JSON.
		request.Data = append(request.Data, data)
	}
	var objects []*manifest.Object
	made := map[manifest.Identity]bool{}
	for _, result := range d.Templates.Execute(ctx, Dialect, request) {
		for i, text := range result.Texts {
			stamped, faults := stamps[i].read(owner, text)
			output.Fail(faults...)
			for _, object := range stamped {
				if !made[object.Identity()] && object.Annotation(operatorGroup+"/reconcile") != "disabled" {
					made[object.Identity()], objects = true, append(objects, withCopiedData(site, object, &output)...)
				}
			}
		}
		if result.Failure != "" && len(stamps) > 0 {
			output.Fail(manifest.Finding{Rule: ruleResourceSet, Path: stamps[len(result.Texts)].at, Message: "the template fails: " + deploy.OneLine(result.Failure)})
		}
	}
	output.Parts = [][]*manifest.Object{objects}
	if len(owner.Unknown) > 0 {
		output = output.WithUnknownTexts(deploy.HasVariable).WithDoubtfulFindings("some of its variables are not known")
	}
	unit := site.Unit(deploy.Ready(withCommonMetadata(owner, output)))
	unit.Applier, unit.Method, unit.NeedsNamespace = manifest.Flux, manifest.ServerSide, true
	return []*deploy.Unit{unit}
}

// withCopiedData fills a ConfigMap or Secret from the one that its annotation names. If that is not in the repository, the copy is a gap.
func withCopiedData(site deploy.Site, object *manifest.Object, output *deploy.Output) []*manifest.Object {
	from, converted := object.Annotation(operatorGroup+"/copyFrom"), object.Annotation(operatorGroup+"/convertKubeConfigFrom")
	if from+converted == "" || !object.Is("", "ConfigMap") && !object.Is("", "Secret") {
		return []*manifest.Object{object}
	}
	namespace, name, _ := strings.Cut(from, "/")
	original := site.Find("", object.Kind, namespace, name)
	if original == nil {
		output.Lack(manifest.Gap{Kind: manifest.GapValues, What: cmp.Or(from, converted), Namespace: object.Namespace, Finding: manifest.Finding{
			Location: object.Origin.Locate(manifest.Path{"metadata", "annotations"}), Message: "the data of " + object.String() + " is copied from an object that is not in the repository",
		}})
		return nil
	}
	for _, field := range []string{"data", "binaryData", "stringData"} {
		// The original is judged where it is written.
		object = object.With(manifest.Path{field}, original.Value[field]).WithUnknown(manifest.Path{field})
	}
	return []*manifest.Object{object}
}

// read parses what the template gave.
func (s stamp) read(owner *manifest.Object, text string) (objects []*manifest.Object, faults []manifest.Finding) {
	parsed := parse.Manifests("", []byte(text))
	for _, finding := range parsed.Findings {
		if finding.Rule != parse.RuleDuplicateKey {
			faults = append(faults, manifest.Finding{Rule: ruleResourceSet, Path: s.at, Message: "the template gives no object: " + finding.Message})
		}
	}
	for _, object := range parsed.Objects {
		if s.isText {
			object.Origin = textOrigin{Origin: object.Origin, owner: owner, stamp: s, output: text}
		} else {
			object.Origin = manifest.Stamped{From: owner.Origin, At: s.at}
		}
	}
	return parsed.Objects, faults
}

// textOrigin locates a field at its line of a resourcesTemplate, if the output has kept the lines.
type textOrigin struct {
	manifest.Origin
	owner  *manifest.Object
	stamp  stamp
	output string
}

func (o textOrigin) Locate(path manifest.Path) manifest.Location {
	inner := deploy.RenderedOrigin{Origin: o.Origin, Template: o.stamp.text, Output: o.output}.Locate(path)
	if inner.Rendered {
		inner = manifest.Location{}
	}
	location := manifest.InText(o.owner.Origin, o.stamp.at, o.stamp.text, inner)
	location.Span.Exact = false
	return location
}
