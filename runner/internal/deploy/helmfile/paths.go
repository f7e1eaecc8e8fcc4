package helmfile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

var remote = regexp.MustCompile(`://|^git::`)

// find returns the real paths that a pattern in a helmfile stands for, and reports one that leads nowhere unless handler says not to.
func (s *state) find(at entry, pattern, handler string) (paths []string) {
	if remote.MatchString(pattern) || deploy.HasVariable(pattern) || filepath.Ext(pattern) == ".hcl" {
		s.lacking = true
		s.output.Lack(manifest.Gap{Kind: manifest.GapSource, What: pattern, Finding: manifest.Finding{
			Location: at.location(), Message: "this file cannot be read offline, so what it adds is not checked",
		}})
		return nil
	}
	wanted := source.Join(s.folder, pattern)
	matches, _ := s.Tree.Glob(wanted)
	for _, match := range slices.Sorted(slices.Values(matches)) {
		paths = append(paths, s.Tree.Real(match))
	}
	if len(paths) == 0 && (handler == "" || handler == "Error") {
		s.lacking = true
		s.output.Fail(s.missing(at, pattern, wanted))
	}
	s.lacking = s.lacking || len(paths) == 0 && at.at[len(at.at)-2] == "secrets"
	return paths
}

func (s *state) missing(at entry, written, wanted string) manifest.Finding {
	finding := s.MissingPath(nil, written, wanted, fmt.Sprintf("helmfile fails for the environment %q", s.environment))
	finding.Location, finding.Remedy = at.location(), "Correct the path, which counts from the helmfile's folder."
	if slices.ContainsFunc(s.documents, func(document entry) bool {
		return len(manifest.PathsOf(document.value(), func(text string) bool { return text == "prepare" })) > 0
	}) {
		return finding.Doubted(manifest.Doubt{Why: "a `prepare` hook may make it"})
	}
	if s.MayBeLeftOut(wanted) || !s.isNear(wanted) || s.Tree.IsIgnoredByGit(wanted) {
		return finding.Doubted(manifest.Doubt{Why: "it may be kept apart from the repository"})
	}
	return finding
}

// isNear reports whether a real path is in the helmfile's repository, or among those that the user asked about.
func (s *state) isNear(path string) bool {
	return source.Within(path, s.Tree.Repository(s.folder)) || source.Within(path, s.folder) || s.IsAskedFor(path)
}
