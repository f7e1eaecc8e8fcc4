package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// File is a file that a walk met. It is met once, however many ways lead to it.
type File struct {
	// Name is its path as reports spell it, and Real its path as Tree.Real gives it.
	Name, Real string
	// Below is the way to it from the folder that was named, with forward slashes. It is empty when the file itself was.
	Below string
	// Irregular says that it is a pipe or a device.
	Irregular bool
	// Links names the other ways to it.
	Links []string
}

// Selection says which files a walk is after, by their base names.
type Selection struct {
	Wanted func(name string) bool
	// OfFolder, if set, picks the files that stand for their folder, so that a link to one is a file of its own.
	OfFolder func(name string) bool
}

var unwalkedFolders = []string{".git", "node_modules", ".crosscheck"}

// Walk finds the files at or below paths that git does not ignore, in the order of their names.
// The findings tell of what could not be walked. It fails only when one of the paths does not exist.
func (t *Tree) Walk(ctx context.Context, paths []string, selection Selection) ([]File, []manifest.Finding, error) {
	w := &walker{tree: t, Selection: selection, walked: map[string]bool{}, positions: map[string]int{}}
	for _, path := range paths {
		info, err := t.Stat(path)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot read %s: %w", path, err)
		}
		at := place{path: t.Abs(path), real: t.Real(path)}
		if info.IsDir() {
			at.top, at.patterns = at.path, t.gitPatternsIn(at.real)
			w.walk(ctx, at)
		} else {
			w.add(at, info.Mode())
		}
	}
	// Links come last, so that a file goes by its own name wherever the walk meets that.
	for i := 0; i < len(w.links); i++ {
		w.follow(ctx, w.links[i])
	}
	slices.SortFunc(w.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return w.files, w.findings, ctx.Err()
}

type walker struct {
	Selection
	tree     *Tree
	files    []File
	findings []manifest.Finding
	links    []place

	// These are keyed by real path.
	walked    map[string]bool
	positions map[string]int
}

// place is an entry of a folder, with what holds there.
type place struct {
	// top is the folder that was named, and is empty for a file that was.
	top, path, real string
	patterns        Patterns
}

func (w *walker) walk(ctx context.Context, folder place) {
	if w.walked[folder.real] || ctx.Err() != nil {
		return
	}
	w.walked[folder.real] = true
	entries, err := w.tree.List(folder.real)
	if err != nil {
		w.findings = append(w.findings, Unreadable(w.tree.Name(folder.path), err))
	}
	if folder.path != folder.top && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" }) {
		folder.patterns = folder.patterns.WithFile(w.tree, folder.real, ".gitignore")
	}
	for _, entry := range entries {
		if !slices.Contains(unwalkedFolders, entry.Name()) {
			at := folder
			at.path, at.real = child(folder.path, entry.Name()), child(folder.real, entry.Name())
			w.visit(ctx, at, entry.Type())
		}
	}
}

// child is filepath.Join without the cleaning, whose cost grows with the depth.
func child(folder, name string) string {
	return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator) + name
}

func (w *walker) visit(ctx context.Context, at place, mode fs.FileMode) {
	isLink := mode&fs.ModeSymlink != 0
	switch {
	case !isLink && !mode.IsDir() && !w.Wanted(filepath.Base(at.path)):
	case at.patterns.Hide(at.real, mode.IsDir()) && !w.tree.isTracked(at.real):
	case isLink:
		w.links = append(w.links, at)
	case mode.IsDir():
		w.walk(ctx, at)
	default:
		w.add(at, mode)
	}
}

func (w *walker) follow(ctx context.Context, link place) {
	info, err := w.tree.Stat(link.real)
	if err != nil {
		// What lies outside is not looked at, so only its name tells whether it may be a folder.
		switch wanted := w.Wanted(filepath.Base(link.path)); {
		case errors.Is(err, errOutside) && (wanted || filepath.Ext(link.path) == ""):
			w.findings = append(w.findings, Unreadable(w.tree.Name(link.path), err))
		case wanted:
			w.findings = append(w.findings, Unreadable(w.tree.Name(link.path), fmt.Errorf("the link leads nowhere: %w", err)))
		}
		return
	}
	target := link
	target.real = w.tree.Real(link.real)
	// A link to a folder above itself is a loop, and could lead the walk far outside its paths.
	if !Within(link.real, target.real) {
		w.visit(ctx, target, info.Mode().Type())
	}
}

func (w *walker) add(at place, mode fs.FileMode) {
	file := File{Name: w.tree.Name(at.path), Real: at.real, Irregular: !mode.IsRegular()}
	if name := filepath.Base(at.path); w.OfFolder != nil && w.OfFolder(name) {
		file.Real = child(w.tree.Real(filepath.Dir(at.path)), name)
	}
	if at.top != "" {
		file.Below = Below(at.path, at.top)
	}
	position, met := w.positions[file.Real]
	if !met {
		w.positions[file.Real] = len(w.files)
		w.files = append(w.files, file)
		return
	}
	first := &w.files[position]
	if first.Name != file.Name {
		first.Links = append(first.Links, file.Name)
	} else if len(file.Below) < len(first.Below) {
		first.Below = file.Below
	}
}
