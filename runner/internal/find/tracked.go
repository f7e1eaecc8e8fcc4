package find

import (
	"bytes"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing/format/index"
)

// tracked holds, for each repository met, the files in git's index and the folders above them.
type tracked map[string]map[string]bool

// has reports whether git tracks the real path or anything below it. Git's patterns do not hide what it tracks.
func (t tracked) has(path string) bool {
	ancestors, inRepository := Ancestors(filepath.Dir(path))
	if !inRepository {
		return false
	}
	root := ancestors[len(ancestors)-1]
	if t[root] == nil {
		t[root] = readIndex(root)
	}
	return t[root][path]
}

// readIndex returns no paths when the index is absent or cannot be read, so that the patterns alone decide.
func readIndex(root string) map[string]bool {
	paths := map[string]bool{}
	var staged index.Index
	data, err := Read(filepath.Join(root, ".git", "index"))
	if err != nil || index.NewDecoder(bytes.NewReader(data)).Decode(&staged) != nil {
		return paths
	}
	for _, entry := range staged.Entries {
		for path := filepath.Join(root, entry.Name); path != root && !paths[path]; path = filepath.Dir(path) {
			paths[path] = true
		}
	}
	return paths
}
