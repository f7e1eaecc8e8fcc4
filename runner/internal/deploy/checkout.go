package deploy

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// RuleMissingPath is the id under which a path that a deployer needs, and the repository lacks, is reported.
const RuleMissingPath = "missing-path"

// Address is a path in a repository, as a deployer names it.
type Address struct {
	// URL is empty where it is not known, and Source then tells repositories apart.
	URL, Source string
	// Revision is empty for the default branch.
	Revision string
	Path     string

	// Own says that the deployer was bootstrapped from this repository.
	Own bool
	// Inexact says that its files may be others than those of the checkout, as at a tag or in a published artifact.
	Inexact bool
}

// String spells the address for a message.
func (a Address) String() string {
	return strings.Join(strings.Fields(a.URL+" "+a.Source+" "+a.Revision+" "+a.Path), " ")
}

// Place is where an Address leads.
type Place struct {
	// Top is the real folder that stands for the repository, and Path the real path there. Both are empty for another repository.
	Top, Path string
	// Missing says that Path is certainly not in the repository.
	Missing bool
	// Remote is the other repository, if fetching it would lead to the path.
	Remote manifest.Remote
}

// Found reports whether there is something to read.
func (p Place) Found() bool {
	return p.Path != "" && !p.Missing
}

// Locate finds out whether an address is in this repository: it is if git knows it as a remote, or if any of its paths is here.
// near is the real path of a file in it, and peers lists the other addresses that deployers name.
func (w *Workspace) Locate(near string, wanted Address, peers func() []*Peers) Place {
	git, tops := w.Tree.Git(filepath.Dir(near)), w.tops(near)
	isRemote := isAmong(wanted.URL, git.Remotes)
	switch {
	case IsUnfilled(wanted.Path) || len(tops) == 0:
		return Place{}
	case isRemote && !wanted.Inexact:
		tops = []string{git.Root}
	case !wanted.Own && isKnownByAnotherName(wanted, git, peers):
		return Place{}
	}
	at := func(top string) Place {
		return Place{Top: top, Path: w.Tree.Real(filepath.Join(top, rooted(wanted.Path)))}
	}
	if w.holds(tops[0], wanted, near, true) {
		return at(tops[0])
	}
	ranked, votes := w.rank(tops, wanted, peers(), near)
	if i := slices.IndexFunc(ranked, func(top string) bool { return w.holds(top, wanted, near, top == tops[0]) }); i >= 0 {
		return at(ranked[i])
	}
	isHere := votes > 0 || isRemote && slices.Contains([]string{"", "main", "master", git.Branch}, wanted.Revision)
	place := at(ranked[0])
	switch {
	case rooted(wanted.Path) == "/" && (isHere || isRemote):
		return place
	case rooted(wanted.Path) == "/" && wanted.Own:
		// The user's path then most likely stands for the repository.
		if i := slices.IndexFunc(tops, func(top string) bool { return slices.Contains(w.Paths, top) }); i >= 0 {
			return at(tops[i])
		}
	case git.Root != "" && place.Top != git.Root && !slices.Contains(w.Paths, place.Top):
		// A folder inside a checkout, such as a sample of another repository, may hold only a part of that.
	case isHere && !wanted.Inexact && !w.MayBeLeftOut(place.Path):
		place.Missing = true
		return place
	}
	return Place{}
}

func rooted(inRepository string) string {
	return path.Clean("/" + inRepository)
}

// holds reports whether finding an address's path below top is evidence that top is its repository.
func (w *Workspace) holds(top string, address Address, near string, isLikeliest bool) bool {
	found := w.findBelow(top, address.Path)
	// Another repository's ./staging is not this one's clusters/staging.
	return found != "" && (isLikeliest || address.Own || !source.Within(near, found))
}

// findBelow returns the real path of what a repository has at a path, or "". It does not count the top folder, which every one has.
func (w *Workspace) findBelow(top, inRepository string) string {
	return w.below.Get([2]string{top, inRepository}, func() string {
		found := w.Tree.Real(filepath.Join(top, rooted(inRepository)))
		if rooted(inRepository) == "/" || !w.Tree.Exists(found) {
			return ""
		}
		return found
	})
}

// rank sorts the candidate tops by how many paths they hold among those that peers name in the same repository and revision.
// It also returns that number for the best.
func (w *Workspace) rank(tops []string, wanted Address, peers []*Peers, near string) (ranked []string, most int) {
	votes, of := map[string]int{}, wanted.revision()
	for _, top := range tops {
		counted := map[string]bool{}
		for _, some := range peers {
			for _, peer := range w.presentBelow(top, of, some) {
				if !counted[peer.Path] && w.holds(top, peer, near, top == tops[0]) {
					votes[top]++
				}
				counted[peer.Path] = true
			}
		}
	}
	ranked = slices.Clone(tops)
	slices.SortStableFunc(ranked, func(a, b string) int { return votes[b] - votes[a] })
	return ranked, votes[ranked[0]]
}

// MayBeLeftOut reports whether a real path that is absent may be in the repository all the same:
// in a sparse checkout, or in a submodule that was not cloned.
func (w *Workspace) MayBeLeftOut(absent string) bool {
	folder := filepath.Dir(absent)
	for !w.Tree.Exists(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	entries, err := w.Tree.List(folder)
	return w.Tree.Git(folder).Sparse || err == nil && len(entries) == 0
}

// tops lists the folders that a deployer in file may count its paths from, the likeliest first. It is not
// always the git root: a tree may be checked without its .git folder, or be published from a subfolder.
func (w *Workspace) tops(file string) []string {
	ancestors, inRepository := w.Tree.Ancestors(filepath.Dir(file))
	var within, above []string
	for _, folder := range ancestors {
		if inRepository || w.IsAskedFor(folder) {
			within = append(within, folder)
		} else if folder != filepath.Dir(folder) {
			above = append(above, folder)
		}
	}
	slices.Reverse(within)
	return append(within, above...)
}

// MissingPath is the finding that a real path, which the field at spells as written, is not there. effect says what the deployer does then.
func (w *Workspace) MissingPath(at manifest.Path, written, absent, effect string) manifest.Finding {
	message := fmt.Sprintf("`%s` is not in this repository, so %s", written, effect)
	remedy := ""
	if w.Cache.Holds(absent) {
		message = fmt.Sprintf("`%s` is not in the source that was fetched, so %s", written, effect)
		remedy = "Correct the path. If it has been added since, run `runner fetch --update`."
	}
	for !w.Tree.Exists(filepath.Dir(absent)) && absent != filepath.Dir(absent) {
		absent = filepath.Dir(absent)
	}
	entries, _ := w.Tree.List(filepath.Dir(absent))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	if meant, found := suggest.Nearest(filepath.Base(absent), names); found && meant != filepath.Base(absent) {
		message += fmt.Sprintf("; did you mean `%s` for `%s`?", meant, filepath.Base(absent))
	}
	return manifest.Finding{Rule: RuleMissingPath, Message: message, Remedy: remedy, Path: at, Reference: &manifest.Reference{Kind: "path", Name: written, Absent: true}}
}
