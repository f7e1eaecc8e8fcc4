package history

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// ErrUnknown is for a name that no branch, tag or commit has.
var ErrUnknown = errors.New("no such revision")

// Revision is the files of a commit.
type Revision struct {
	source.Layer
	// Commit is its short name. It is empty before the first commit, when there are no files.
	Commit string
}

// Base returns the revision that the checkout is a change to. For a branch that is the commit where the
// checkout left it, and for any other name the commit itself. A name may go on with ~N and ^N.
func (r *Repository) Base(name string) (Revision, error) {
	head, headErr := r.resolve("HEAD")
	if name == "HEAD" && errors.Is(headErr, ErrUnknown) {
		return Revision{Layer: r.files(plumbing.ZeroHash)}, nil
	}
	base, err := r.resolve(name)
	if err != nil {
		return Revision{}, err
	}
	if _, isBranch := r.reference(name); isBranch && headErr == nil {
		if base = r.mergeBase(head, base); base == nil && r.isShallow() {
			return Revision{}, errors.New("this shallow clone ends before the commit where HEAD left that branch; run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`")
		} else if base == nil {
			return Revision{}, errors.New("HEAD has no commit in common with that branch; to compare with its last commit, add ^0 to its name")
		}
	}
	return Revision{Layer: r.files(base.tree), Commit: base.hash.String()[:9]}, nil
}

func (r *Repository) resolve(name string) (*commit, error) {
	start := strings.IndexAny(name+"~", "~^")
	first, steps := name[:start], strings.NewReplacer("^{}", "", "^{commit}", "").Replace(name[start:])
	if first == "@" {
		first = "HEAD"
	}
	step := regexp.MustCompile(`[~^]\d{0,9}`)
	if step.ReplaceAllString(steps, "") != "" || strings.Contains(first, "@{") || strings.Contains(first, "..") {
		return nil, fmt.Errorf("%w: give a branch, tag or commit, which may go on with ~N or ^N", ErrUnknown)
	}
	found, err := r.named(first)
	for _, step := range step.FindAllString(steps, -1) {
		number, _ := strconv.Atoi(cmp.Or(step[1:], "1"))
		generations, parent := number, 1
		if step[0] == '^' {
			generations, parent = min(number, 1), number
		}
		for ; generations > 0 && err == nil; generations-- {
			if parent > len(found.parents) {
				return nil, fmt.Errorf("commit %.9s has no such parent", found.hash)
			}
			if found, err = r.commit(found.parents[parent-1]); errors.Is(err, errNotFetched) {
				return nil, fmt.Errorf("this shallow clone ends before it; run `git fetch --deepen=%d`, or give actions/checkout a greater `fetch-depth`", generations)
			}
		}
	}
	return found, err
}

func (r *Repository) named(name string) (*commit, error) {
	if hash, _ := r.reference(name); !hash.IsZero() {
		return r.commit(hash)
	}
	prefix := strings.ToLower(name)
	if len(prefix) < 4 || strings.Trim(prefix, "0123456789abcdef") != "" {
		return nil, r.unknownBranch(name)
	}
	hashes := []plumbing.Hash{plumbing.NewHash(prefix)}
	if !plumbing.IsHash(prefix) {
		hashes = r.objects.startingWith(prefix)
	}
	var commits []*commit
	for _, hash := range hashes {
		if found, err := r.commit(hash); err == nil {
			commits = append(commits, found)
		}
	}
	switch {
	case len(commits) > 1:
		return nil, errors.New("several commits start so; give more of the name")
	case len(commits) == 1:
		return commits[0], nil
	case plumbing.IsHash(prefix):
		return nil, fmt.Errorf("%w in this clone; run `git fetch origin %s`", ErrUnknown, name)
	case r.isShallow():
		return nil, fmt.Errorf("%w in this shallow clone; run `git fetch --unshallow`", ErrUnknown)
	default:
		return nil, fmt.Errorf("%w in this clone; run `git fetch`", ErrUnknown)
	}
}

func (r *Repository) unknownBranch(name string) error {
	if hash, _ := r.reference("origin/" + name); !hash.IsZero() {
		return fmt.Errorf("%w; did you mean origin/%s?", ErrUnknown, name)
	}
	// A clone of one branch stores no other, unless it is told where.
	branch, isRemote := strings.CutPrefix(name, "origin/")
	fetch := fmt.Sprintf("git fetch origin %s:%[1]s", branch)
	if isRemote {
		fetch = fmt.Sprintf("git fetch origin %s:refs/remotes/origin/%[1]s", branch)
	}
	if r.isShallow() {
		return fmt.Errorf("%w in this shallow clone; run `%s --unshallow`, or give actions/checkout `fetch-depth: 0`", ErrUnknown, fetch)
	}
	return fmt.Errorf("%w in this clone; if it is a branch of origin, run `%s`", ErrUnknown, fetch)
}

// reference looks a name up in git's order. The hash is zero if there is none.
func (r *Repository) reference(name string) (hash plumbing.Hash, isBranch bool) {
	for _, rule := range plumbing.RefRevParseRules {
		full := fmt.Sprintf(rule, name)
		if hash = r.follow(full); !hash.IsZero() {
			return hash, strings.HasPrefix(full, "refs/heads/") || strings.HasPrefix(full, "refs/remotes/") || full == "FETCH_HEAD"
		}
	}
	return hash, false
}

func (r *Repository) follow(full string) plumbing.Hash {
	const mostLinks = 5
	for range mostLinks {
		target, isLink := strings.CutPrefix(r.readReference(full), "ref: ")
		if full = strings.TrimSpace(target); isLink {
			continue
		}
		if words := strings.Fields(full); len(words) > 0 && plumbing.IsHash(words[0]) {
			return plumbing.NewHash(words[0])
		}
		break
	}
	return plumbing.ZeroHash
}

func (r *Repository) readReference(full string) string {
	if !filepath.IsLocal(full) {
		return ""
	}
	folder := r.Shared
	if !strings.HasPrefix(full, "refs/") {
		folder = r.Own
	}
	if loose, err := r.Read(filepath.Join(folder, full)); err == nil {
		return string(loose)
	}
	packed, _ := r.Read(filepath.Join(r.Shared, "packed-refs"))
	for line := range strings.Lines(string(packed)) {
		if hash, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == full {
			return hash
		}
	}
	return ""
}
