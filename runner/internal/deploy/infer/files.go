package infer

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helmfile"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const stdinName = "<stdin>"

// form is what a file's name and place make of it.
type form int

const (
	plain form = iota
	kustomization
	// chartTop is a Chart.yaml or a packaged chart.
	chartTop
	// chartPart is any other file that has a meaning to Helm.
	chartPart
	// unrendered is named as a template or a program, of a tool that is not known.
	unrendered
	// releases is a helmfile.
	releases
)

// file is all the evidence from which a file's role is decided.
type file struct {
	source.File
	form   form
	parsed parse.Result
	traits
	// chart is the one in whose folder it lies, and above the nearest kustomization at or above its folder. Both may be nil.
	chart *chart
	above *kustomize.Kustomization

	// named says that the user asked for it, and configured that the config did.
	named, configured, ignored bool
	// listed says that a kustomization takes it in.
	listed bool
	// suite says that it belongs to a test of Chainsaw or KUTTL, and scaffold that new projects are made from it.
	suite, scaffold bool

	// root says that it holds a deployer's object that nothing applies, and retired why such a one does not count.
	root    bool
	retired string
	// claimed says that a deployer uses it, and reached that this deployer counts.
	claimed, reached bool
	// outnumbered and shelved say why it matters that none does.
	outnumbered, shelved bool

	// user is the unit that bears most on it, and part says that it is no manifest to that.
	user *deploy.Applied
	part bool
	// objects counts those that it defines.
	objects int
	// loose is the unit that is just this file, once it has been made.
	loose *deploy.Applied
}

func (f *file) folder() string {
	if f.Name == stdinName {
		return stdinName
	}
	return path.Dir(f.Name)
}

var unrenderedName = regexp.MustCompile(`(?i)\.(ya?ml\.\w+|tpl|tmpl|gotmpl|jsonnet|json\.j2)$`)

func isArchiveName(name string) bool {
	return strings.HasSuffix(name, ".tgz")
}

var candidates = source.Selection{
	Wanted: func(name string) bool {
		return directory.HasManifestName(name) || isArchiveName(name) || kustomize.IsFileName(name) || strings.Contains(name, ".") && unrenderedName.MatchString(name)
	},
	OfFolder: func(name string) bool { return name == helm.ChartFile || kustomize.IsFileName(name) },
}

// walk finds the files, and tells their forms.
func (s *survey) walk(ctx context.Context) error {
	var paths []string
	for _, path := range s.Paths {
		if path != "-" && !s.askForChartPart(path) {
			paths = append(paths, path)
		}
	}
	found, unwalked, err := s.Tree.Walk(ctx, paths, candidates)
	if err != nil {
		return err
	}
	for _, finding := range unwalked {
		if !s.Ignores(finding.Location.File) {
			s.findings = append(s.findings, finding)
		}
	}
	if slices.Contains(s.Paths, "-") {
		found = append(found, source.File{Name: stdinName, Real: stdinName, Irregular: true})
	}
	chartFolders := map[string]string{}
	for _, each := range found {
		if path.Base(each.Name) == helm.ChartFile {
			chartFolders[path.Dir(each.Name)] = filepath.Dir(each.Real)
		}
	}
	for _, each := range found {
		f := s.fileAt(each.Real)
		f.File, f.configured = each, s.Set != ""
		s.place(f, chartFolders)
		if f.form != chartPart {
			f.ignored = s.Ignores(f.Name) || f.form == chartTop && !isArchiveName(f.Name) && s.Ignores(f.folder())
		}
		s.files = append(s.files, f)
	}
	return nil
}

// fileAt returns the evidence about a real path, which may lie outside the walk.
func (s *survey) fileAt(path string) *file {
	if s.byPath[path] == nil {
		s.byPath[path] = &file{File: source.File{Name: s.Tree.Name(path), Real: path}}
	}
	return s.byPath[path]
}

// place tells a file's form. chartFolders gives the real path of each chart's folder, by its name.
func (s *survey) place(f *file, chartFolders map[string]string) {
	name := path.Base(f.Name)
	// A chart or kustomization is named by its folder.
	f.named = f.named || f.Below == "" || f.Below == name && candidates.OfFolder(name)
	nearest := ""
	for folder, below := f.folder(), name; len(chartFolders) > 0; folder, below = path.Dir(folder), path.Join(path.Base(folder), below) {
		if chart, isChart := chartFolders[folder]; isChart && helm.IsPart(below) && below != helm.ChartFile && !f.named {
			f.form = chartPart
			return
		} else if isChart && nearest == "" {
			nearest = chart
		}
		if folder == path.Dir(folder) {
			break
		}
	}
	switch {
	case name == helm.ChartFile:
		f.form = chartTop
		s.chartAt(filepath.Dir(f.Real), f).only = nil
	case isArchiveName(name):
		f.form = chartTop
		s.chartAt(f.Real, f)
	case kustomize.IsFileName(name):
		f.form = kustomization
	case !f.Irregular && helmfile.Is(s.Tree, f.Real):
		f.form = releases
	case !f.named && !directory.HasManifestName(name):
		f.form = unrendered
	}
	if folder := filepath.Dir(f.Real); nearest == "" && f.named && helm.IsChart(s.Tree, folder) {
		nearest = folder
	}
	if nearest != "" && f.form != chartTop {
		f.chart = s.chartAt(nearest, nil)
	}
}

// readFiles parses the plain files, and notes what lies around each.
func (s *survey) readFiles(ctx context.Context) {
	values := s.Charts.Overrides.Files()
	for _, release := range slices.Concat(slices.Collect(maps.Values(s.Releases))...) {
		values = append(values, release.Values.Files()...)
	}
	for _, path := range values {
		s.fileAt(path).part = true
	}
	isInSuite, isScaffold, above := s.findSuites(), s.findScaffolds(), s.kustomizationsAbove()
	for _, f := range s.files {
		f.suite, f.scaffold, f.above = isInSuite(f), isScaffold(f), above(filepath.Dir(f.Real))
	}
	parallel.Times(len(s.files), func(i int) {
		switch f := s.files[i]; {
		case f.form != plain || f.ignored || f.part || s.isTaken(f) || ctx.Err() != nil:
		case f.Name == stdinName:
			f.parsed = directory.ReadStream(ctx, f.Name, func() ([]byte, error) { return source.ReadStream(s.Stdin) })
		case f.Irregular && f.named:
			f.parsed = directory.ReadStream(ctx, f.Name, func() ([]byte, error) { return s.Tree.ReadNamed(f.Name) })
		case !f.Irregular:
			if f.parsed = s.Files.Sniff(f.File); f.parsed.Skipped && f.chart == nil && helmfile.IsByContent(s.Tree, f.Real) {
				f.form, f.parsed = releases, parse.Result{}
			}
		}
		s.files[i].traits = traitsOf(s.files[i])
	})
	s.definers = sync.OnceValue(s.indexDefinitions)
}

func (s *survey) isTaken(f *file) bool {
	return s.Taken != nil && s.Taken(f.Real)
}

// isFree reports whether a file is to be judged, and no deployer or set has it yet.
func (s *survey) isFree(f *file) bool {
	return !f.claimed && !s.isTaken(f) && !s.classify(f).Skipped
}
