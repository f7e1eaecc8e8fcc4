package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"github.com/crosscheck/crosscheck/runner/internal/baseline"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// repository spells files as code hosts want them: from the root of the repository, with links resolved.
type repository struct {
	tree  *source.Tree
	root  string
	paths map[string]string

	// seen counts the findings with each description, to tell equal ones apart.
	seen map[baseline.Entry]int
}

func newRepository(tree *source.Tree) *repository {
	working := tree.Real(".")
	return &repository{tree: tree, root: cmp.Or(tree.Repository(working), working), paths: map[string]string{}, seen: map[baseline.Entry]int{}}
}

func (r *repository) path(file string) string {
	if path, known := r.paths[file]; known {
		return path
	}
	path, resolved := file, r.tree.Real(file)
	for _, root := range []string{r.root, r.tree.Repository(filepath.Dir(resolved))} {
		if relative, err := filepath.Rel(root, resolved); err == nil && filepath.IsLocal(relative) {
			path = filepath.ToSlash(relative)
			break
		}
	}
	r.paths[file] = path
	return path
}

// fingerprint names a finding in a way that survives moved lines. Call it once for each, in order.
func (r *repository) fingerprint(finding *manifest.Finding) string {
	entry := baseline.EntryOf(finding)
	entry.File, entry.Message = r.path(entry.File), ""
	r.seen[entry]++
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", entry))
	return fmt.Sprintf("%s:%d", hex.EncodeToString(sum[:8]), r.seen[entry])
}
