// Package history reads the revisions of a git repository, without the git program. It uses go-git's readers of the
// storage formats alone: its higher packages refuse partial clones, and load cryptography whenever the runner starts.
package history

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// ErrNoRepository is for a folder that is in no checkout.
var ErrNoRepository = errors.New("it is not in a git repository")

// Repository is a checkout and its history.
type Repository struct {
	*source.Git
	tree    *source.Tree
	objects *store
}

// Open returns the repository that holds a real folder.
func Open(tree *source.Tree, folder string) (*Repository, error) {
	git := tree.Git(folder)
	if git.Root == "" {
		return nil, ErrNoRepository
	}
	if !tree.Exists(filepath.Join(git.Own, "HEAD")) {
		return nil, fmt.Errorf("its git folder %s cannot be read", tree.Name(git.Own))
	}
	if tree.Exists(filepath.Join(git.Shared, "reftable")) || git.ObjectFormat == "sha256" {
		return nil, errors.New("its repository uses reftable or SHA-256, which the runner cannot read; check the base out with `git worktree add`, and name that folder")
	}
	r := &Repository{Git: git, tree: tree, objects: &store{tree: tree, git: git}}
	if err := r.objects.add(filepath.Join(git.Shared, "objects")); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close ends the use of the repository and of its revisions' files.
func (r *Repository) Close() {
	r.objects.close()
}

func (r *Repository) isShallow() bool {
	return r.tree.Exists(filepath.Join(r.Shared, "shallow"))
}

type commit struct {
	hash, tree plumbing.Hash
	parents    []plumbing.Hash
	time       int64
}

// commit reads a commit, or the one that a tag names.
func (r *Repository) commit(hash plumbing.Hash) (*commit, error) {
	const mostTags = 10
	for range mostTags {
		kind, data, err := r.objects.read(hash)
		if err != nil {
			return nil, err
		}
		if kind != plumbing.CommitObject && kind != plumbing.TagObject {
			break
		}
		found := &commit{hash: hash}
		headers, _, _ := strings.Cut(string(data), "\n\n")
		for line := range strings.SplitSeq(headers, "\n") {
			switch key, value, _ := strings.Cut(line, " "); key {
			case "object":
				hash = plumbing.NewHash(value)
			case "tree":
				found.tree = plumbing.NewHash(value)
			case "parent":
				found.parents = append(found.parents, plumbing.NewHash(value))
			case "committer":
				if words := strings.Fields(value); len(words) > 1 {
					found.time, _ = strconv.ParseInt(words[len(words)-2], 10, 64)
				}
			}
		}
		if kind == plumbing.CommitObject {
			return found, nil
		}
	}
	return nil, errors.New("it is not a commit")
}

// mergeBase returns the newest commit that both descend from, or nil. It goes as far back as the clone does.
func (r *Repository) mergeBase(ours, theirs *commit) *commit {
	const fromOurs, fromTheirs, fromBoth, behindBase = 1, 2, 3, 4
	marks := map[plumbing.Hash]int{ours.hash: fromOurs}
	marks[theirs.hash] |= fromTheirs
	var bases []*commit
	isLive := func(c *commit) bool { return marks[c.hash]&behindBase == 0 }
	for queue := []*commit{ours, theirs}; slices.ContainsFunc(queue, isLive); {
		slices.SortStableFunc(queue, func(a, b *commit) int { return int(b.time - a.time) })
		newest, mark := queue[0], marks[queue[0].hash]
		if queue = queue[1:]; mark == fromBoth {
			bases, mark = append(bases, newest), mark|behindBase
		}
		for _, hash := range newest.parents {
			if marks[hash]&mark == mark {
				continue
			}
			marks[hash] |= mark
			if parent, err := r.commit(hash); err == nil {
				queue = append(queue, parent)
			}
		}
	}
	// Where clocks were wrong or equal, a commit may have been taken before its descendant.
	if i := slices.IndexFunc(bases, isLive); i >= 0 {
		return bases[i]
	}
	return nil
}
