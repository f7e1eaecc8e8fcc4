package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// ignoreRules are the git patterns in force in a folder, the most specific last.
type ignoreRules []gitignore.Pattern

// rulesFor returns the patterns that hold in a folder that the user named. When git ignores the folder,
// or whatever is put in it, naming it asks for its content, so there are none.
func rulesFor(folder string) ignoreRules {
	ancestors, inRepository := Ancestors(folder)
	if !inRepository {
		return ignoreRules{}.with(folder, ".gitignore")
	}
	rules := ignoreRules{}.with(ancestors[len(ancestors)-1], filepath.Join(".git", "info", "exclude"))
	for _, ancestor := range slices.Backward(ancestors) {
		rules = rules.with(ancestor, ".gitignore")
	}
	const anyName = "\x00"
	if len(ancestors) > 1 && rules.ignore(filepath.Join(folder, anyName), false) {
		return nil
	}
	return rules
}

// with adds the patterns of a file in folder, if there is one.
func (r ignoreRules) with(folder, file string) ignoreRules {
	data, err := Read(filepath.Join(folder, file))
	if err != nil {
		return r
	}
	r = slices.Clip(r)
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			r = append(r, gitignore.ParsePattern(line, segments(folder)))
		}
	}
	return r
}

func (r ignoreRules) ignore(path string, isFolder bool) bool {
	return len(r) > 0 && gitignore.NewMatcher(r).Match(segments(path), isFolder)
}

func segments(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}
