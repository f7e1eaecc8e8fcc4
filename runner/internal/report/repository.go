package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"github.com/crosscheck/crosscheck/runner/internal/baseline"
	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// repository spells files as code hosts want them: from the root of the repository, with links resolved.
type repository struct {
	root  string
	paths map[string]string

	// seen counts the findings with each description, to tell equal ones apart.
	seen map[baseline.Entry]int
}

func newRepository() *repository {
	folders, inRepository := find.Ancestors(find.Real("."))
	root := folders[0]
	if inRepository {
		root = folders[len(folders)-1]
	}
	return &repository{root: root, paths: map[string]string{}, seen: map[baseline.Entry]int{}}
}

func (r *repository) path(file string) string {
	if path, known := r.paths[file]; known {
		return path
	}
	path, resolved := file, find.Real(file)
	for _, root := range []string{r.root, checkoutOf(resolved)} {
		if relative, err := filepath.Rel(root, resolved); err == nil && filepath.IsLocal(relative) {
			path = filepath.ToSlash(relative)
			break
		}
	}
	r.paths[file] = path
	return path
}

// checkoutOf returns the root of the repository that holds a file outside ours, or "".
func checkoutOf(file string) string {
	if folders, inRepository := find.Ancestors(filepath.Dir(file)); inRepository {
		return folders[len(folders)-1]
	}
	return ""
}

// fingerprint names a finding in a way that survives moved lines. Call it once for each, in order.
func (r *repository) fingerprint(finding *manifest.Finding) string {
	entry := baseline.EntryOf(finding)
	entry.File, entry.Message = r.path(entry.File), ""
	r.seen[entry]++
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", entry))
	return fmt.Sprintf("%s:%d", hex.EncodeToString(sum[:8]), r.seen[entry])
}
