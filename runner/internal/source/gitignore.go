package source

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// Patterns are lines in the syntax of .gitignore, the most specific last.
type Patterns []gitignore.Pattern

// With adds the lines of text, which hold in a real folder and below it.
func (p Patterns) With(folder, text string) Patterns {
	p = slices.Clip(p)
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			p = append(p, gitignore.ParsePattern(line, segments(folder)))
		}
	}
	return p
}

// WithFile adds the patterns of a file in folder, if there is one.
func (p Patterns) WithFile(tree *Tree, folder, file string) Patterns {
	data, _ := tree.Read(filepath.Join(folder, file))
	return p.With(folder, parse.Text(data))
}

// Hide reports whether the patterns leave out a real path.
func (p Patterns) Hide(path string, isFolder bool) bool {
	return len(p) > 0 && gitignore.NewMatcher(p).Match(segments(path), isFolder)
}

func segments(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}

// gitPatternsIn returns git's patterns in a folder that the user named. When git ignores the folder,
// or whatever is put in it, naming it asks for its content, so there are none.
func (t *Tree) gitPatternsIn(folder string) Patterns {
	ancestors, inRepository := t.Ancestors(folder)
	if !inRepository {
		return Patterns{}.WithFile(t, folder, ".gitignore")
	}
	top := ancestors[len(ancestors)-1]
	excluded, _ := t.readAnywhere(filepath.Join(t.Git(top).Shared, "info", "exclude"))
	patterns := Patterns{}.With(top, parse.Text(excluded))
	for _, ancestor := range slices.Backward(ancestors) {
		patterns = patterns.WithFile(t, ancestor, ".gitignore")
	}
	const anyName = "\x00"
	if len(ancestors) > 1 && patterns.Hide(filepath.Join(folder, anyName), false) {
		return nil
	}
	return patterns
}

// IsIgnoredByGit reports whether git's patterns hide a real path, which need not exist.
func (t *Tree) IsIgnoredByGit(path string) bool {
	var patterns Patterns
	ancestors, _ := t.Ancestors(filepath.Dir(path))
	for _, ancestor := range slices.Backward(ancestors) {
		patterns = patterns.WithFile(t, ancestor, ".gitignore")
	}
	return patterns.Hide(path, false)
}

// isTracked reports whether git tracks the real path or anything below it. Git's patterns do not hide what it tracks.
func (t *Tree) isTracked(path string) bool {
	root := t.Repository(filepath.Dir(path))
	return root != "" && t.tracked.Get(root, func() map[string]bool { return t.readIndex(root) })[path]
}

// readIndex returns no paths when the index is absent or cannot be read, so that the patterns alone decide.
func (t *Tree) readIndex(root string) map[string]bool {
	paths := map[string]bool{}
	var staged index.Index
	data, err := t.readAnywhere(filepath.Join(t.Git(root).Own, "index"))
	if err != nil || index.NewDecoder(bytes.NewReader(data)).Decode(&staged) != nil {
		return paths
	}
	for _, entry := range staged.Entries {
		for path := filepath.Join(root, entry.Name); path != root && Within(path, root) && !paths[path]; path = filepath.Dir(path) {
			paths[path] = true
		}
	}
	return paths
}

// IsLocalOnly reports whether a real path is one that git ignores and does not track, so that no revision has it.
func (t *Tree) IsLocalOnly(path string) bool {
	return !t.isTracked(path) && t.IsIgnoredByGit(path)
}
