package infer

import (
	"context"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// looseFiles lists the plain files that no deployer, kustomization or chart has.
func (s *survey) looseFiles() (files []*file) {
	for _, f := range s.files {
		if f.form == plain && s.isFree(f) {
			files = append(files, f)
		}
	}
	return files
}

// unitOf returns the unit that is just a file. Those of one name are applied together.
func (s *survey) unitOf(ctx context.Context, f *file, name string) *deploy.Applied {
	if f.loose == nil {
		unit := &deploy.Unit{Source: deploy.Ready(directory.Output(f.Real, deploy.WithPlaceholderDoubts(f.Name, f.parsed)))}
		if s.isBesideKustomization(f) {
			unit.Finish = awaitNamespace
		}
		f.loose = s.worklist.Apply(ctx, unit)
	}
	f.loose.Unit.Name, f.loose.Delivery.Unit = name, name
	return f.loose
}

func (s *survey) isBesideKustomization(f *file) bool {
	return f.above != nil && f.above.Folder == filepath.Dir(f.Real)
}

// awaitNamespace marks as unknown what a kustomization's namespace would fill in, once it listed the objects.
func awaitNamespace(output deploy.Output) deploy.Output {
	return output.Map(func(object *manifest.Object) *manifest.Object {
		for i := range manifest.List(object.Value, "subjects") {
			if path := (manifest.Path{"subjects", i, "namespace"}); path.Lookup(object.Value) == nil {
				object = object.WithUnknown(path)
			}
		}
		return object
	})
}

// groupFiles makes sets of the loose files.
func (s *survey) groupFiles(ctx context.Context) {
	var ordinary, inCharts, unlisted, undeployed []*file
	for _, f := range s.looseFiles() {
		switch {
		case s.classify(f).Role == Undeployed:
			undeployed = append(undeployed, f)
		case f.chart != nil:
			inCharts = append(inCharts, f)
		case s.isBesideKustomization(f):
			unlisted = append(unlisted, f)
		default:
			ordinary = append(ordinary, f)
		}
	}
	// These mostly go with a release of the chart, whose name and values are not known.
	for _, g := range s.cut(ctx, inCharts) {
		s.add(ctx, g.apart("unrendered", "manifests in a chart's folder that the chart does not use"))
	}
	built := map[string]*group{}
	for _, g := range s.groups {
		built[g.tops[0].Unit.Folder] = g
	}
	for _, files := range byFolder(unlisted) {
		for _, g := range s.cut(ctx, files) {
			if beside := built[files[0].above.Folder]; beside != nil {
				g.context = append(g.context, beside.tops[0].Objects()...)
			}
			s.add(ctx, g.apart("unlisted", "files beside a kustomization that does not list them"))
		}
	}
	for _, g := range s.cut(ctx, ordinary) {
		s.add(ctx, g)
	}
	for _, files := range byFolder(undeployed) {
		g := &group{name: files[0].folder()}
		for _, f := range files {
			g.tops = append(g.tops, s.unitOf(ctx, f, f.Name))
		}
		s.add(ctx, g.apart("undeployed", "files that are not deployed"))
	}
}

// apart marks a group whose deployment is not known, so that an object which it lacks may well be in its cluster.
func (g *group) apart(label, reason string) *group {
	g.id, g.name, g.reason, g.inferred, g.open = label+":"+g.name, g.name+" ("+label+")", reason, false, true
	return g
}

func byFolder(files []*file) (folders [][]*file) {
	index := map[string]int{}
	for _, f := range files {
		if _, found := index[f.folder()]; !found {
			index[f.folder()], folders = len(folders), append(folders, nil)
		}
		folders[index[f.folder()]] = append(folders[index[f.folder()]], f)
	}
	return folders
}

// cut groups files by their layout. A file is also in the folders that link to it, and an alternative is a folder of its own.
func (s *survey) cut(ctx context.Context, files []*file) (groups []*group) {
	var folders []*layout.Folder
	byName, tops := map[string]*layout.Folder{}, map[*layout.Folder][]*deploy.Applied{}
	alternative := alternatives(files)
	for _, f := range files {
		homes := []string{f.folder()}
		if alternative[f] {
			homes[0] = f.Name
		}
		for _, link := range f.Links {
			if path.Dir(link) != f.folder() && !slices.Contains(homes, path.Dir(link)) {
				homes = append(homes, path.Dir(link))
			}
		}
		top := s.unitOf(ctx, f, homes[0])
		for _, name := range homes {
			if byName[name] == nil {
				byName[name] = &layout.Folder{Name: name}
				folders = append(folders, byName[name])
			}
			folder := byName[name]
			folder.Objects, tops[folder] = append(folder.Objects, top.Objects()...), append(tops[folder], top)
		}
	}
	var examples map[*manifest.Delivery]string
	for _, cut := range layout.Loose(folders) {
		if cut.Collection != "" && examples == nil {
			examples = topFolders(files, cut.Collection)
		}
		g := &group{id: "files:" + cut.Variant, name: cut.Name, reason: cut.Reason, inferred: true, context: cut.Context, examples: examples}
		for _, folder := range cut.Folders {
			g.tops = append(g.tops, tops[folder]...)
		}
		groups = append(groups, g)
	}
	return groups
}

// topFolders gives, for the unit of each file, the first folder on the way to it from root.
func topFolders(files []*file, root string) map[*manifest.Delivery]string {
	tops := make(map[*manifest.Delivery]string, len(files))
	for _, f := range files {
		first, _, _ := strings.Cut(strings.TrimPrefix(f.folder()+"/", root+"/"), "/")
		tops[f.loose.Delivery] = path.Join(root, first)
	}
	return tops
}

// fewestRepeats is how many objects two files must share to be alternatives. Fewer are more likely a mistake.
const fewestRepeats = 3

// alternatives picks the files that repeat most of another in their folder, as installers do.
func alternatives(files []*file) map[*file]bool {
	type place struct {
		folder string
		manifest.Identity
	}
	count := 0
	for _, f := range files {
		count += len(f.parsed.Objects)
	}
	picked, definers := map[*file]bool{}, make(map[place][]definition, count)
	for _, f := range files {
		if len(f.parsed.Objects) < fewestRepeats {
			continue
		}
		repeats, sameCRDs, folder := map[*file]int{}, map[*file]int{}, f.folder()
		for _, object := range f.parsed.Objects {
			at := place{folder, object.Identity()}
			// The first few definitions are enough to find a rival by.
			const most = 8
			for _, earlier := range definers[at] {
				repeats[earlier.file]++
				if object.Kind == "CustomResourceDefinition" && reflect.DeepEqual(object.Value["spec"], earlier.object.Value["spec"]) {
					sameCRDs[earlier.file]++
				}
			}
			if len(definers[at]) < most && object.Name != "" {
				definers[at] = append(definers[at], definition{f, object})
			}
		}
		for other, count := range repeats {
			ours, theirs := len(f.parsed.Objects), len(other.parsed.Objects)
			// An installer often comes with a file of just its CRDs.
			if other != f && count >= fewestRepeats && (count*2 > max(ours, theirs) || sameCRDs[other] == min(ours, theirs)) {
				picked[f], picked[other] = true, true
			}
		}
	}
	return picked
}
