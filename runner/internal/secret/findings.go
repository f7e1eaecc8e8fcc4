package secret

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Finding returns one that shows no secret text. veiled gives the copies of the objects that have any.
func (v Veil) Finding(finding manifest.Finding, veiled map[*manifest.Object]*manifest.Object) manifest.Finding {
	original, changed := finding, false
	hide := func(text string) string {
		shown := v.Text(text)
		changed = changed || shown != text
		return shown
	}
	place := func(object **manifest.Object, path *manifest.Path, location *manifest.Location) {
		if copied := veiled[*object]; copied != nil {
			*object, *path, changed = copied, manifest.MapTexts([]any(*path), hide).([]any), true
		}
		if v.Text(location.Excerpt) != location.Excerpt {
			location.Excerpt = ""
		}
	}
	if finding.Object == nil {
		finding.Message = Unquoted(finding.Message)
	}
	finding.Message, finding.Remedy = hide(finding.Message), hide(finding.Remedy)
	place(&finding.Object, &finding.Path, &finding.Location)
	finding.Related, finding.Doubts = slices.Clone(finding.Related), slices.Clone(finding.Doubts)
	for i := range finding.Related {
		related := &finding.Related[i]
		related.Message = hide(related.Message)
		place(&related.Object, &related.Path, &related.Location)
	}
	for i := range finding.Doubts {
		finding.Doubts[i].Why = hide(finding.Doubts[i].Why)
	}
	if finding.Reference != nil {
		reference := *finding.Reference
		reference.Name, reference.Namespace, reference.Labels = hide(reference.Name), hide(reference.Namespace), maps.Clone(reference.Labels)
		for key, value := range reference.Labels {
			reference.Labels[key] = hide(value)
		}
		finding.Reference = &reference
	}
	if changed || finding.Message != original.Message {
		finding.Edit, finding.Verbatim = nil, cmp.Or(original.Verbatim, &original)
	}
	return finding
}
