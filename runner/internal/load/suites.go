package load

import (
	"path/filepath"
	"regexp"
	"slices"
)

// suiteFile matches the files that mark a folder as one test of Chainsaw or KUTTL.
var suiteFile = regexp.MustCompile(`^(chainsaw-test|\d+-assert(-[\w-]+)?)\.ya?ml$`)

// testSuites returns the folders of such tests that the user did not name. Their files look like manifests,
// but are assertions on a few fields, patches, and the successive states of one object.
func (s *survey) testSuites() map[string]bool {
	suites := map[string]bool{}
	for _, file := range s.tree.Files {
		folder, name := filepath.Dir(file.Real), filepath.Base(file.Real)
		if suiteFile.MatchString(name) && !slices.Contains(s.paths, folder) && !slices.Contains(s.paths, file.Real) {
			suites[folder] = true
		}
	}
	return suites
}
