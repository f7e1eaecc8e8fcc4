package load

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/flux"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/sets"
)

// survey is the loading of some paths.
type survey struct {
	*loader
	tree      *find.Tree
	paths     []string
	namespace string

	// taken picks the real paths that belong to a set that the config names.
	taken func(path string) bool

	// kustomizations is keyed by folder, and claimed holds the files that any of them lists.
	kustomizations map[string]*kustomize.Kustomization
	claimed        map[string]bool

	files []*looseFile
	units []*unit
}

// unit is something rendered, which is a set unless the config says otherwise.
type unit struct {
	name, reason string

	// path is the real path of the chart, or of the folder that was built.
	path   string
	output render.Output

	// isCluster says that the output is all that a cluster receives.
	isCluster bool

	// judged, if set, picks the objects that the user asked about.
	judged func(*manifest.Object) bool
}

func (l *loader) survey(ctx context.Context, paths []string, namespace string, taken func(string) bool) (*survey, error) {
	s := &survey{loader: l, namespace: namespace, taken: taken, kustomizations: map[string]*kustomize.Kustomization{}, claimed: map[string]bool{}}
	onDisk := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "-" })
	var err error
	if s.tree, err = find.Walk(ctx, onDisk); err != nil {
		return nil, err
	}
	for _, path := range onDisk {
		s.paths = append(s.paths, find.Real(path))
	}
	l.unnamed += s.tree.Skipped
	for _, finding := range s.tree.Findings {
		if !l.Ignored(finding.Location.File) {
			l.findings = append(l.findings, finding)
		}
	}
	roots := s.readKustomizations(ctx)
	s.readFiles(ctx, len(onDisk) < len(paths))
	s.build(ctx, roots)
	for _, file := range s.files {
		s.finish(&file.output, namespace)
	}
	s.renderCharts(ctx)
	return s, ctx.Err()
}

func (s *survey) add(u *unit, namespace string) {
	s.finish(&u.output, namespace)
	s.units = append(s.units, u)
}

// finish makes objects what the cluster receives, and records the output.
func (s *survey) finish(output *render.Output, namespace string) {
	for i, objects := range output.Parts {
		output.Parts[i] = slices.DeleteFunc(objects, flux.IsOpaque)
		output.Incomplete = output.Incomplete || len(output.Parts[i]) < len(objects)
		for _, object := range output.Parts[i] {
			object.Namespace = cmp.Or(object.Namespace, namespace)
			flux.MarkEncrypted(object)
		}
	}
	s.record(*output)
}

// sets cuts what was found into sets.
func (s *survey) sets() []*manifest.Set {
	var all []*manifest.Set
	built := map[string]*unit{}
	for _, u := range s.units {
		built[u.path] = u
		whole := &manifest.Set{Name: u.name, Reason: u.reason, Complete: !u.output.Incomplete, Inferred: !u.isCluster, Sources: u.output.Files}
		layers := sets.Join(whole, u.output.Parts)
		for _, set := range layers {
			if u.judged != nil {
				sets.Narrow(set, u.judged)
			}
		}
		all = append(all, layers...)
	}
	var loose, inCharts []*looseFile
	for _, file := range s.files {
		if file.Chart == "" {
			loose = append(loose, file)
		} else {
			inCharts = append(inCharts, file)
		}
	}
	// These mostly go with a release of the chart, whose name and values are not known.
	for _, set := range sets.Loose(foldersOf(inCharts)) {
		set.Name, set.Reason, set.Complete = set.Name+" (unrendered)", "manifests in a chart's folder that the chart does not use", false
		set.Inferred = false
		all = append(all, set)
	}
	var folders []*sets.Folder
	for _, folder := range foldersOf(loose) {
		beside := s.kustomizations[find.Real(folder.Name)]
		if beside == nil {
			folders = append(folders, folder)
			continue
		}
		// Nothing says how these are deployed, so what they lack may well be there.
		set := &manifest.Set{Name: folder.Name + " (unlisted)", Reason: "files beside a kustomization that does not list them", Objects: folder.Objects}
		kustomize.AwaitNamespace(set.Objects)
		if u := built[beside.Folder]; u != nil {
			sets.AddContext(set, u.output.Objects())
		}
		all = append(all, set)
	}
	all = append(all, sets.Loose(folders)...)
	s.lendFluxObjects(all)
	return all
}

// lendFluxObjects lets the Flux objects that no cluster applies, such as an application that is switched off,
// look up the sources and dependencies that the clusters have.
func (s *survey) lendFluxObjects(all []*manifest.Set) {
	var deployed []*manifest.Object
	for _, u := range s.units {
		if u.isCluster {
			deployed = append(deployed, u.output.Objects()...)
		}
	}
	deployed = slices.DeleteFunc(deployed, func(object *manifest.Object) bool { return !flux.IsOwnKind(object) })
	for _, set := range all {
		if set.Inferred && slices.ContainsFunc(set.Objects, flux.IsOwnKind) {
			sets.AddContext(set, deployed)
		}
	}
}

// foldersOf groups loose files. A file is also in the folders that link to it.
func foldersOf(files []*looseFile) []*sets.Folder {
	var folders []*sets.Folder
	byName := map[string]*sets.Folder{}
	for _, file := range files {
		homes := []string{file.folder()}
		for _, link := range file.Links {
			if !slices.Contains(homes, path.Dir(link)) {
				homes = append(homes, path.Dir(link))
			}
		}
		for _, name := range homes {
			if byName[name] == nil {
				byName[name] = &sets.Folder{Name: name}
				folders = append(folders, byName[name])
			}
			byName[name].Objects = append(byName[name].Objects, file.output.Objects()...)
			byName[name].Incomplete = byName[name].Incomplete || file.output.Incomplete
		}
	}
	return folders
}
