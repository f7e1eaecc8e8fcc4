package check

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

// hideSecrets takes out of the result whatever has come from a Secret's inputs to where a report would show it.
// All of a run's output is made from the result, so this is the one place for it.
func (r *Result) hideSecrets() {
	var texts []string
	veiled := map[*manifest.Object]*manifest.Object{}
	consider := func(object *manifest.Object) {
		if object == nil || veiled[object] != nil {
			return
		}
		if strays := secret.Strays(object); len(strays) > 0 {
			texts, veiled[object] = append(texts, strays...), secret.NewVeil(strays...).Object(object)
		}
	}
	for _, set := range r.Sets {
		for _, object := range slices.Concat(set.Objects, set.Context) {
			consider(object)
		}
	}
	for i := range r.Findings {
		consider(r.Findings[i].Object)
	}
	veil := secret.NewVeil(texts...)
	for i, finding := range r.Findings {
		r.Findings[i] = veil.Finding(finding, veiled)
	}
	for i, gap := range r.Gaps {
		r.Gaps[i].What, r.Gaps[i].Finding = veil.Text(gap.What), veil.Finding(gap.Finding, veiled)
	}
	if len(veiled) == 0 {
		return
	}
	swap := func(objects []*manifest.Object) []*manifest.Object {
		objects = slices.Clone(objects)
		for i, object := range objects {
			objects[i] = cmp.Or(veiled[object], object)
		}
		return objects
	}
	r.Objects, r.Sets = swap(r.Objects), slices.Clone(r.Sets)
	for i, set := range r.Sets {
		r.Sets[i] = new(*set)
		r.Sets[i].Objects, r.Sets[i].Context = swap(set.Objects), swap(set.Context)
	}
}
