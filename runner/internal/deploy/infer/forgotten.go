package infer

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// RuleNeverApplied is the id under which a manifest that a kustomization has forgotten is reported.
const RuleNeverApplied = "never-applied"

// neverApplied warns of the manifests and kustomizations that a deployed kustomization beside them seems to have forgotten.
// Where it leaves out many, that is one decision, and gets one warning.
func (s *survey) neverApplied() (findings []manifest.Finding) {
	const many = 10
	var listers []*file
	forgotten := map[*file][]manifest.Finding{}
	for _, f := range s.files {
		k, entry := s.forgottenBy(f)
		if k == nil {
			continue
		}
		lister := s.fileAt(k.File())
		if commented, _ := k.CommentsOut(entry); commented || lister.user == nil || lister.user.Delivery.IsUndeployed() {
			continue
		}
		location := manifest.Location{File: f.Name, Line: 1}
		if len(f.parsed.Objects) > 0 {
			location = f.parsed.Objects[0].Origin.Locate(nil)
		}
		if forgotten[lister] == nil {
			listers = append(listers, lister)
		}
		forgotten[lister] = append(forgotten[lister], manifest.Finding{
			Rule: RuleNeverApplied, Location: location, Message: fmt.Sprintf("%s does not list `%s`, so it is never applied", lister.Name, entry),
			Related: []manifest.Related{{Message: "the kustomization", Location: k.Locate("resources")}},
		})
	}
	for _, lister := range listers {
		own := forgotten[lister]
		if len(own) >= many {
			own[0].Message += fmt.Sprintf(", nor are %d more beside it", len(own)-1)
			for _, other := range own[1:] {
				own[0].Related = append(own[0].Related, manifest.Related{Message: "not listed either", Location: other.Location})
			}
			own = own[:1]
		}
		findings = append(findings, own...)
	}
	return findings
}

// forgottenBy returns the kustomization that would have to list a file or its folder, and the entry. It is nil for a file that has a use.
func (s *survey) forgottenBy(f *file) (*kustomize.Kustomization, string) {
	if f.listed || f.root || f.named || f.above == nil || f.reached || isTestData(s, f) {
		return nil, ""
	}
	if folder := filepath.Dir(f.Real); f.form == kustomization {
		parent := s.kustomizations[filepath.Dir(folder)]
		if parent == nil || f.user == nil || f.user.Parent != nil || f.above.Includes(parent) || s.mayBeUsed[folder] {
			return nil, ""
		}
		return parent, filepath.Base(folder)
	}
	entry := source.Below(f.Real, f.above.Folder)
	isManifest := f.loose != nil && f.chart == nil && !isFragment(s, f) && !isNamedAsTemplate(s, f) && !isSavedOutput(s, f)
	// An application's Flux Kustomization usually lies one folder down.
	if !isManifest || path.Dir(entry) != "." && (f.retired == "" || path.Dir(path.Dir(entry)) != ".") {
		return nil, ""
	}
	return f.above, entry
}
