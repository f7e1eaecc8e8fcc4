package find

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Walk finds what is at or below paths. It fails only when one of them does not exist.
func Walk(ctx context.Context, paths []string) (*Tree, error) {
	w := &walker{base: workingDirectory(), tracked: tracked{}, seen: map[string]bool{}, files: map[string]int{}, charts: map[string]int{}}
	for _, path := range paths {
		if err := w.start(ctx, path); err != nil {
			return nil, err
		}
	}
	// Links come last, so that a file goes by its own name wherever the walk meets that.
	for i := 0; i < len(w.links); i++ {
		w.follow(ctx, w.links[i])
	}
	slices.SortFunc(w.tree.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return &w.tree, ctx.Err()
}

type walker struct {
	base  base
	tree  Tree
	links []place

	tracked tracked

	// These are keyed by real path. The last two give indexes into tree.
	seen          map[string]bool
	files, charts map[string]int
}

// place is an entry of a folder, with what holds there.
type place struct {
	path, real string
	rules      ignoreRules
	chart      string
}

func (w *walker) entry(at place) Entry {
	return Entry{Name: w.base.name(at.path), Real: at.real}
}

// start takes a path that the user named, which is read whatever it is called.
func (w *walker) start(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, Cause(err))
	}
	at := place{path: path, real: Real(path)}
	standsAlone := isArchiveName(path) || IsChart(at.real)
	switch chart := enclosingChart(at.real); {
	case chart != "" && !standsAlone:
		w.addChart(place{path: chart, real: chart}, at.real)
	case info.IsDir():
		at.rules = rulesFor(at.real)
		w.walk(ctx, at, true)
	default:
		if folder := filepath.Dir(at.real); IsChart(folder) {
			at.chart = folder
		}
		w.addFile(at, !info.Mode().IsRegular())
	}
	return nil
}

func (w *walker) walk(ctx context.Context, folder place, named bool) {
	if w.seen[folder.real] || ctx.Err() != nil {
		return
	}
	w.seen[folder.real] = true
	entries, err := os.ReadDir(folder.path)
	if err != nil {
		w.tree.Findings = append(w.tree.Findings, Unreadable(w.base.name(folder.path), err))
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if !named && has(".gitignore") {
		folder.rules = folder.rules.with(folder.real, ".gitignore")
	}
	isChart := has("Chart.yaml")
	if isChart {
		w.addChart(folder, folder.real)
		folder.chart = folder.real
	}
	for _, entry := range entries {
		name := entry.Name()
		if slices.Contains(unwalkedFolders, name) || isChart && slices.Contains(chartParts, name) {
			continue
		}
		at := folder
		at.path, at.real = filepath.Join(folder.path, name), filepath.Join(folder.real, name)
		w.visit(ctx, at, entry.Type())
	}
}

func (w *walker) visit(ctx context.Context, at place, mode fs.FileMode) {
	isLink := mode&fs.ModeSymlink != 0
	wanted := isManifestName(at.path) || isArchiveName(at.path) || IsKustomization(at.path)
	switch {
	case !wanted && !isLink && !mode.IsDir(), at.rules.ignore(at.real, mode.IsDir()) && !w.tracked.has(at.real):
	case isLink:
		w.links = append(w.links, at)
	case mode.IsDir():
		w.walk(ctx, at, false)
	case mode.IsRegular():
		w.addFile(at, false)
	default:
		w.tree.Skipped++
	}
}

func (w *walker) follow(ctx context.Context, link place) {
	info, err := os.Stat(link.path)
	if err != nil {
		if isManifestName(link.path) {
			w.tree.Findings = append(w.tree.Findings, Unreadable(w.base.name(link.path), fmt.Errorf("the link leads nowhere: %w", Cause(err))))
		}
		return
	}
	target := link
	target.real = Real(link.path)
	// A link to a folder above itself is a loop, and could lead the walk far outside its paths.
	if !Within(link.real, target.real) {
		w.visit(ctx, target, info.Mode().Type())
	}
}

func (w *walker) addFile(at place, stream bool) {
	if IsKustomization(at.path) {
		// A kustomization's paths start from its folder, even when the file is a link.
		at.real = filepath.Join(Real(filepath.Dir(at.path)), filepath.Base(at.path))
	}
	entry := w.entry(at)
	if i, found := w.files[at.real]; found && w.tree.Files[i].Name != entry.Name {
		w.tree.Files[i].Links = append(w.tree.Files[i].Links, entry.Name)
	}
	if w.seen[at.real] {
		return
	}
	w.seen[at.real] = true
	switch {
	case IsKustomization(at.path):
		w.tree.Kustomizations = append(w.tree.Kustomizations, entry)
	case isArchiveName(at.path):
		w.tree.Archives = append(w.tree.Archives, entry)
	default:
		w.files[at.real] = len(w.tree.Files)
		w.tree.Files = append(w.tree.Files, File{Entry: entry, Stream: stream, Chart: at.chart})
	}
}

// addChart notes that the user asked about the real path part, which is the chart or lies in it.
func (w *walker) addChart(chart place, part string) {
	i, found := w.charts[chart.real]
	if !found {
		i = len(w.tree.Charts)
		w.charts[chart.real] = i
		w.tree.Charts = append(w.tree.Charts, Chart{Entry: w.entry(chart)})
	}
	added := &w.tree.Charts[i]
	// Chart.yaml and the values bear on every template.
	switch whole := part == chart.real || filepath.Dir(part) == chart.real && !IsFolder(part); {
	case whole:
		added.Only = nil
	case !found || added.Only != nil:
		added.Only = append(added.Only, w.base.name(part))
	}
}
