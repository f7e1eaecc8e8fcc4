package infer

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// noteStrayValues tells each set that no deployer claims of a values file among its manifests that nothing renders with.
// Someone installs a chart with it by hand, so the set may lack that chart's objects.
func (s *survey) noteStrayValues(targets []*target) {
	strays := slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool {
		return !f.parsed.Skipped || f.form != plain || f.chart != nil || f.user != nil || !hasWord(path.Base(f.Name), "values")
	})
	for _, t := range targets {
		if len(strays) == 0 || !t.inferred || t.values != nil {
			continue
		}
		folder := t.commonFolder()
		if i := slices.IndexFunc(strays, func(f *file) bool { return source.Within(f.Real, folder) }); i >= 0 {
			for _, set := range t.sets {
				set.StrayValues = strays[i].Name
			}
		}
	}
}

// commonFolder returns the real path of the deepest folder that holds all of a group's tops.
func (g *group) commonFolder() string {
	folder := filepath.Dir(anchorOf(g.tops[0]))
	for _, top := range g.tops {
		for !source.Within(anchorOf(top), folder) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}
