package infer

import (
	"context"
	"path"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helmfile"
)

// followHelmfiles makes a group of each environment of the helmfiles that no other lists.
func (s *survey) followHelmfiles(ctx context.Context) {
	var names []string
	paths := map[string][]string{}
	for _, f := range s.files {
		if f.form != releases || !s.isFree(f) {
			continue
		}
		name := f.Name
		if path.Base(f.folder()) == helmfile.Folder {
			name = f.folder()
		}
		paths[name] = append(paths[name], f.Real)
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	read := map[string][]helmfile.Environment{}
	for _, name := range names {
		read[name] = s.Helmfiles.Read(ctx, paths[name])
	}
	lists := func(name, other string) bool {
		return name != other && slices.ContainsFunc(read[name], func(each helmfile.Environment) bool { return slices.Contains(each.Paths(), paths[other][0]) })
	}
	for _, name := range names {
		if slices.ContainsFunc(names, func(other string) bool { return lists(other, name) && !lists(name, other) }) {
			continue
		}
		first := s.fileAt(paths[name][0])
		first.root = s.classify(first).Role == Deployed
		for _, environment := range read[name] {
			g := &group{name: name, reason: "the releases of a helmfile, in one environment", beside: true}
			if environment.Name != helmfile.DefaultEnvironment {
				g.name += " (" + environment.Name + ")"
			}
			g.id, g.tops = "helmfile:"+g.name, []*deploy.Applied{s.worklist.Apply(ctx, &deploy.Unit{Name: g.name, Source: deploy.Ready(environment.Output)})}
			g.deployment = s.worklist.Deploy(ctx, &deploy.Root{Applied: g.tops, File: first.Real})
			for _, used := range environment.Paths() {
				s.fileAt(used).claimed = true
			}
			s.record(g)
		}
	}
}
