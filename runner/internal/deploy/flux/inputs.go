package flux

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// provider is a ResourceSet or a ResourceSetInputProvider, with the inputs that it gives.
type provider struct {
	*manifest.Object
	inputs []any
}

// inputsOf returns the inputs that can be known offline, and a gap for each provider of others.
func inputsOf(site deploy.Site) (inputs []map[string]any, gaps deploy.Output) {
	owner := site.Owner
	providers := []provider{{owner, manifest.List(owner.Value, "spec", "inputs")}}
	references := manifest.List(owner.Value, "spec", "inputsFrom")
	for i, reference := range references {
		found := providersNamed(site, reference)
		if len(found) == 0 || slices.ContainsFunc(found, func(each *manifest.Object) bool { return each.Text("spec", "type") != "Static" }) {
			gaps.Lack(manifest.Gap{Kind: manifest.GapGenerator, What: strings.TrimSpace("ResourceSetInputProvider " + manifest.Text(reference, "name")), Finding: manifest.Finding{
				Path: manifest.Path{"spec", "inputsFrom", i}, Message: "these inputs are only known in the cluster, so what is made of them is not checked",
			}})
			continue
		}
		for _, each := range found {
			providers = append(providers, provider{each, []any{manifest.Path{"id"}.With(manifest.Map(each.Value, "spec", "defaultValues"), "1")}})
		}
	}
	if owner.Text("spec", "inputStrategy", "name") != "Permute" {
		for _, each := range providers {
			inputs = append(inputs, each.labelled()...)
		}
	} else if len(gaps.Gaps) == 0 {
		inputs = permutations(providers)
	}
	if len(inputs)+len(references) == 0 {
		return []map[string]any{nil}, gaps
	}
	return inputs, gaps
}

func providersNamed(site deploy.Site, reference any) []*manifest.Object {
	name := manifest.Text(reference, "name")
	return slices.DeleteFunc(slices.Clone(site.All(site.Cluster(), operatorGroup, "ResourceSetInputProvider")), func(each *manifest.Object) bool {
		return each.Namespace != site.Owner.Namespace || name != "" && each.Name != name || !deploy.Selects(manifest.Map(reference, "selector"), each.Pairs("labels"))
	})
}

// labelled returns the inputs, each with a note of its provider.
func (p provider) labelled() (inputs []map[string]any) {
	about := map[string]any{"apiVersion": p.APIVersion, "kind": p.Kind, "name": p.Name, "namespace": p.Namespace}
	for _, input := range p.inputs {
		inputs = append(inputs, manifest.Map(manifest.Path{"provider"}.With(input, about)))
	}
	return inputs
}

// mostPermutations is the operator's own limit.
const mostPermutations = 10_000

// permutations combines one input of each provider that has any, under the provider's name.
func permutations(providers []provider) []map[string]any {
	combined := []map[string]any{{}}
	for _, each := range providers {
		if len(each.inputs) == 0 {
			continue
		}
		key := strings.Join(strings.FieldsFunc(strings.ToLower(each.Name), unicode.IsPunct), "_")
		var longer []map[string]any
		for _, before := range combined {
			for _, input := range each.labelled() {
				if len(longer) < mostPermutations {
					next := manifest.Map(manifest.Path{key}.With(before, input))
					next["id"] = strconv.Itoa(len(longer))
					longer = append(longer, next)
				}
			}
		}
		combined = longer
	}
	return combined
}
