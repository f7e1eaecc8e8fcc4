package source

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"

	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Git is what a checkout's .git says of it.
type Git struct {
	// Root is the real path of the checkout. It is empty for a folder that is in none.
	Root string
	// Remotes are addresses, and Branch is the one that is checked out, if any.
	Remotes []string
	Branch  string
	// Sparse says that some of its files are left out.
	Sparse bool

	// Own is the folder that holds HEAD and the index, and Shared that of the config, refs and objects. They differ for a linked worktree.
	Own, Shared string
	// ObjectFormat names the hash of its objects, if that is not SHA-1.
	ObjectFormat string

	tree *Tree
	tags parallel.Memo[string, bool]
}

// Git describes the checkout that holds a real folder. What cannot be read is left empty.
func (t *Tree) Git(folder string) *Git {
	root := t.roots.Get(folder, func() string { return t.Repository(folder) })
	return t.checkouts.Get(root, func() *Git { return t.readGit(root) })
}

func (t *Tree) readGit(root string) *Git {
	git := &Git{Root: root, tree: t}
	if root == "" {
		return git
	}
	// follow reads a file that names a folder, and stays in folder if there is none.
	follow := func(folder, file, prefix string) string {
		data, _ := t.readAnywhere(filepath.Join(folder, file))
		return Join(folder, strings.TrimSpace(strings.TrimPrefix(string(data), prefix)))
	}
	own := filepath.Join(root, ".git")
	if !t.IsFolder(own) {
		own = follow(root, ".git", "gitdir:")
	}
	git.Own, git.Shared, git.Sparse = own, follow(own, "commondir", ""), t.Exists(filepath.Join(own, "info", "sparse-checkout"))
	head, _ := t.readAnywhere(filepath.Join(own, "HEAD"))
	if branch, isBranch := strings.CutPrefix(string(head), "ref: refs/heads/"); isBranch {
		git.Branch = strings.TrimSpace(branch)
	}
	data, _ := t.readAnywhere(filepath.Join(git.Shared, "config"))
	settings := config.New()
	_ = config.NewDecoder(bytes.NewReader(data)).Decode(settings) // It keeps what it has read before a fault.
	git.ObjectFormat = settings.Section("extensions").Option("objectformat")
	for _, remote := range settings.Section("remote").Subsections {
		git.Remotes = append(git.Remotes, remote.OptionAll("url")...)
	}
	return git
}

// HasTag reports whether the checkout knows a tag of this name.
func (g *Git) HasTag(name string) bool {
	if g.Root == "" || !filepath.IsLocal(name) {
		return false
	}
	return g.tags.Get(name, func() bool {
		packed, _ := g.tree.readAnywhere(filepath.Join(g.Shared, "packed-refs"))
		loose := filepath.Join(g.Shared, "refs", "tags", name)
		return bytes.Contains(packed, []byte(" refs/tags/"+name+"\n")) || g.tree.Exists(loose) && !g.tree.IsFolder(loose)
	})
}
