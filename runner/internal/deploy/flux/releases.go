package flux

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func (d *Deployer) release(site deploy.Site) []*deploy.Unit {
	owner, spec := site.Owner, site.Owner.Value["spec"]
	target := targetOf(site)
	target.Namespace = cmp.Or(owner.Text("spec", "targetNamespace"), owner.Namespace)
	release := helm.Release{Loader: d.Charts, Name: releaseName(owner), Namespace: target.Namespace, Options: helm.Options{
		SkipSchemas: manifest.IsTrue(spec, "install", "disableSchemaValidation") || manifest.IsTrue(spec, "upgrade", "disableSchemaValidation"),
		SkipHooks:   manifest.IsTrue(spec, "install", "disableHooks") && manifest.IsTrue(spec, "upgrade", "disableHooks"),
		SkipCRDs:    manifest.IsTrue(spec, "install", "skipCRDs") || manifest.Text(spec, "install", "crds") == "Skip",
	}}
	top, faults := d.findChart(site, &release)
	if len(faults) > 0 {
		return site.Gives(deploy.Failed(faults...))
	}
	beside, doubts := addValues(site, &release)
	if manifest.IsTrue(spec, "install", "createNamespace") {
		beside.Given = append(beside.Given, site.StandIn("v1", "Namespace", "", target.Namespace, manifest.Path{"spec", "install", "createNamespace"}))
	}
	unit := release.In(site, target)
	unit.Applier, unit.Top, unit.Doubts, unit.Late = manifest.Helm, top, doubts, release.Path != ""
	// Without these settings the method depends on the version of Flux, and on how the release was first installed.
	if manifest.Text(spec, "upgrade", "serverSideApply") == "enabled" || manifest.IsTrue(spec, "install", "serverSideApply") {
		unit.Method = manifest.ServerSide
	}
	for i := range manifest.List(spec, "postRenderers") {
		unit.Source = d.postRendered(unit.Source, owner, manifest.Path{"spec", "postRenderers", i, "kustomize"})
	}
	unit.Finish = func(output deploy.Output) deploy.Output {
		return withCommonMetadata(owner, deploy.Join(output, beside))
	}
	if holder := release.Values.Holding("instance"); spellsOutSync(holder) && (release.Path == "" || d.Cache.Holds(release.Path)) {
		return []*deploy.Unit{unit, d.sync(site, holder, instanceValues, target.Namespace)}
	}
	return []*deploy.Unit{unit}
}

func releaseName(owner *manifest.Object) string {
	const longest, kept, digits = 53, 40, 12
	name := cmp.Or(owner.Text("spec", "releaseName"), strings.TrimPrefix(owner.Text("spec", "targetNamespace")+"-"+owner.Name, "-"))
	if len(name) <= longest {
		return name
	}
	return fmt.Sprintf("%s-%x", name[:kept], sha256.Sum256([]byte(name)))[:kept+1+digits]
}

func (d *Deployer) postRendered(rendered deploy.Source, holder *manifest.Object, at manifest.Path) kustomize.PostRendered {
	var given struct {
		Patches []types.Patch
		Images  []types.Image
	}
	deploy.Decode(at.Lookup(holder.Value), &given)
	return kustomize.PostRendered{
		Source: rendered, Reader: d.Kustomizations, Patches: given.Patches, Images: given.Images, Origin: manifest.Stamped{From: holder.Origin, At: at},
	}
}

// addValues adds those of valuesFrom and values. It returns a gap and a doubt for each source that cannot be read.
func addValues(site deploy.Site, release *helm.Release) (gaps deploy.Output, doubts []manifest.Doubt) {
	owner := site.Owner
	var assignments helm.Values
	for i, reference := range manifest.List(owner.Value, "spec", "valuesFrom") {
		kind, name, targetPath := manifest.Text(reference, "kind"), manifest.Text(reference, "name"), manifest.Text(reference, "targetPath")
		what, key := kind+" "+owner.Namespace+"/"+name, manifest.Path{"data", cmp.Or(manifest.Text(reference, "valuesKey"), "values.yaml")}
		// A Secret's values are never read, since they would end up in messages.
		source := site.Find("", kind, owner.Namespace, name)
		isRead := source != nil && !source.IsSecret() && key.Lookup(source.Value) != nil && !deploy.IsCiphertext(source.Text(key...))
		switch {
		case isRead && targetPath == "":
			layer := helm.ObjectLayer(source, key)
			layer.Name, layer.Vague = "the values of "+what, slices.ContainsFunc(source.Unknown, key.Within)
			release.Values = append(release.Values, layer)
		case isRead:
			layer := layerOf(source.Text(key...), "the values of "+what, targetPath, manifest.IsTrue(reference, "literal"))
			layer.Vague = slices.ContainsFunc(source.Unknown, key.Within)
			assignments = append(assignments, layer)
		case targetPath != "":
			layer := layerOf(`'`+deploy.UnknownText+`'`, "the targetPath "+targetPath, targetPath, false)
			layer.Vague = true
			assignments = append(assignments, layer)
		case source == nil && manifest.IsTrue(reference, "optional"):
			release.Values = append(release.Values, helm.Layer{Vague: true})
		case release.Path != "":
			doubts = append(doubts, manifest.Doubt{Why: "the values of " + what + " are not known", Untraced: true})
			gaps.Lack(manifest.Gap{Kind: manifest.GapValues, What: what, Namespace: release.Namespace, Values: release.Name, Finding: manifest.Finding{
				Path: manifest.Path{"spec", "valuesFrom", i}, Message: "these values cannot be read, so the chart is rendered without them",
			}})
		}
	}
	release.Values = slices.Concat(release.Values, helm.Values{helm.ObjectLayer(owner, manifest.Path{"spec", "values"})}, assignments)
	return gaps, doubts
}

// layerOf reads text as the value of a target path.
func layerOf(text, name, targetPath string, isLiteral bool) helm.Layer {
	isQuoted := len(text) > 1 && strings.ContainsAny(text[:1], `'"`) && text[0] == text[len(text)-1]
	switch {
	case isLiteral:
		return helm.TextLayer(worker.SetLiteral, targetPath+"="+text, name)
	case isQuoted:
		return helm.TextLayer(worker.SetString, targetPath+"="+strings.Trim(text, `'"`), name)
	default:
		return helm.TextLayer(worker.Set, targetPath+"="+text, name)
	}
}
