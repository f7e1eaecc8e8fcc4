package infer

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// isFragment reports whether a file that no kustomization lists is a patch rather than a manifest. Its name alone never makes it one.
func isFragment(s *survey, f *file) bool {
	if f.form != plain || f.named {
		return false
	}
	objects := f.parsed.Objects
	if f.hasDirective {
		return true
	}
	if f.calledPatch {
		lacksType := slices.ContainsFunc(f.parsed.Findings, func(finding manifest.Finding) bool { return finding.Rule == parse.RuleMissingType })
		if lacksType || slices.ContainsFunc(objects, kube.LacksEssentials) || s.isPartOfNamesake(objects, func(*file) bool { return true }) {
			return true
		}
	}
	if f.above == nil || f.listed {
		return false
	}
	if _, asPatch := f.above.CommentsOut(source.Below(f.Real, f.above.Folder)); asPatch {
		return true
	}
	// What it would patch may be listed, or lie in a base that is not at hand.
	return s.isPartOfNamesake(objects, func(other *file) bool { return other.listed && slices.Contains(f.above.Paths(), other.Real) }) ||
		slices.ContainsFunc(objects, kube.LacksEssentials) && f.above.HasGaps()
}

// isPartOfNamesake reports whether the first object leaves out a field that its namesake has in one of some files.
func (s *survey) isPartOfNamesake(objects []*manifest.Object, among func(*file) bool) bool {
	return len(objects) > 0 && s.hasNamesake(objects[0], func(other definition) bool {
		for key, value := range other.object.Value {
			for field := range manifest.Map(value) {
				if key != "metadata" && (manifest.Path{key, field}).Lookup(objects[0].Value) == nil {
					return among(other.file)
				}
			}
		}
		return false
	})
}
