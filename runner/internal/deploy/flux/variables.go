package flux

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// variables are those of one Kustomization's postBuild.
type variables struct {
	owner  *manifest.Object
	values map[string]string
	// hidden holds those whose value is not known.
	hidden map[string]bool
	// open says that there may be further ones, in a place that cannot be read.
	open bool
	// certain says that Flux does substitute, and lenient that it puts nothing in place of an unset variable.
	certain, lenient bool
	faults           []manifest.Finding
}

var variableName = regexp.MustCompile(`^[_[:alpha:]][_[:alpha:][:digit:]]*$`)

func variablesOf(site deploy.Site, partial bool) *variables {
	owner, postBuild := site.Owner, manifest.Path{"spec", "postBuild"}
	v := &variables{owner: owner, open: partial || isMutated(site), values: map[string]string{}, hidden: map[string]bool{}}
	for i, reference := range manifest.List(owner.Value, postBuild.Child("substituteFrom")...) {
		source := site.Find("", manifest.Text(reference, "kind"), owner.Namespace, manifest.Text(reference, "name"))
		if source == nil || isFilledElsewhere(source) {
			v.open, v.certain = true, v.certain || !manifest.IsTrue(reference, "optional")
		}
		if source != nil {
			for _, field := range []string{"data", "stringData"} {
				v.add(source, manifest.Path{field}, func(string) manifest.Path { return postBuild.Child("substituteFrom", i, "name") })
			}
		}
	}
	v.add(owner, postBuild.Child("substitute"), func(name string) manifest.Path { return postBuild.Child("substitute", name) })
	if v.certain = v.certain || len(v.values)+len(v.hidden) > 0 || owner.Text(postBuild.Child("substituteStrategy")...) == "Always"; v.certain {
		v.lenient = isLenient(site)
	}
	return v
}

// isMutated reports whether the cluster changes Kustomizations as it admits them, which is done to give them all the same variables.
// The usual webhook for that is known by its release too, as long as its chart is not at hand.
func isMutated(site deploy.Site) bool {
	return site.Find(helmGroup, "HelmRelease", BootstrapName, "kustomize-mutating-webhook") != nil ||
		slices.ContainsFunc([]string{"MutatingWebhookConfiguration", "MutatingAdmissionPolicy"}, func(kind string) bool {
			return slices.ContainsFunc(site.All(site.Cluster(), "admissionregistration.k8s.io", kind), namesKustomizations)
		})
}

func namesKustomizations(mutator *manifest.Object) bool {
	rules := slices.Clone(manifest.List(mutator.Value, "spec", "matchConstraints", "resourceRules"))
	for _, webhook := range manifest.List(mutator.Value, "webhooks") {
		rules = append(rules, manifest.List(webhook, "rules")...)
	}
	return slices.ContainsFunc(rules, func(rule any) bool { return slices.Contains(manifest.Texts(rule, "apiGroups"), kustomizeGroup) })
}

// isFilledElsewhere reports whether a ConfigMap or Secret may have more keys than its manifest shows.
func isFilledElsewhere(source *manifest.Object) bool {
	return len(manifest.Map(source.Value, "data"))+len(manifest.Map(source.Value, "stringData")) == 0 || source.Annotation(kustomizeGroup+"/ssa") != ""
}

// add takes the pairs at path in an object. A Secret's values are never read, since they would end up in messages.
func (v *variables) add(source *manifest.Object, path manifest.Path, blamed func(name string) manifest.Path) {
	pairs := manifest.Map(source.Value, path...)
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		if !variableName.MatchString(name) && !deploy.HasVariable(name) {
			v.faults = append(v.faults, manifest.Finding{
				Rule: ruleSubstitution, Path: blamed(name), Remedy: "Use only letters, digits and underscores, and no digit first.",
				Message: fmt.Sprintf("%q is no name for a variable, so Flux applies nothing of this Kustomization", name),
			})
		}
		text, isText := pairs[name].(string)
		if isText && !source.IsSecret() && !deploy.IsCiphertext(text) && !deploy.HasVariable(text) {
			v.values[name] = strings.ReplaceAll(text, "\n", "")
			delete(v.hidden, name)
		} else {
			v.hidden[name] = true
			delete(v.values, name)
		}
	}
}
