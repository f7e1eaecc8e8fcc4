package infer

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

func usedAsPart(_ *survey, f *file) string {
	if f.user == nil || !f.part {
		return ""
	}
	return f.user.Unit.Name + " is built with it"
}

func usedByDeployedUnit(_ *survey, f *file) string {
	if f.user == nil || f.user.Delivery.IsUndeployed() {
		return ""
	}
	if f.user.Parent == nil {
		return f.user.Unit.Name + " holds it"
	}
	return f.user.Unit.Name + " applies it"
}

func usedByUndeployedUnit(_ *survey, f *file) string {
	if f.user == nil {
		return ""
	}
	// The row above has taken the files of every unit that has no such doubt.
	doubts := f.user.Delivery.Doubts
	return "only " + f.user.Unit.Name + " has it, and " + doubts[slices.IndexFunc(doubts, func(doubt manifest.Doubt) bool { return doubt.Undeployed })].Why
}

func isIgnored(_ *survey, f *file) bool       { return f.ignored }
func isUnnamedStream(_ *survey, f *file) bool { return f.Irregular && !f.named }
func isIdlePart(_ *survey, f *file) bool      { return f.part }
func isNotKubernetes(_ *survey, f *file) bool { return f.parsed.Skipped }
func isNamed(_ *survey, f *file) bool         { return f.named }
func isConfigured(_ *survey, f *file) bool    { return f.configured }
func isInSuite(_ *survey, f *file) bool       { return f.suite }
func isRoot(_ *survey, f *file) bool          { return f.root }
func isYttTemplate(_ *survey, f *file) bool   { return f.hasYttCode }
func isOutnumbered(_ *survey, f *file) bool   { return f.outnumbered }
func isShelved(_ *survey, f *file) bool       { return f.shelved }
func isScaffold(_ *survey, f *file) bool      { return f.scaffold }

func hasForm(wanted form) func(*survey, *file) bool {
	return func(_ *survey, f *file) bool { return f.form == wanted }
}

func isForeignArchive(s *survey, f *file) bool {
	return f.form == chartTop && isArchiveName(f.Name) && !f.named && !f.configured && !helm.IsArchive(s.Tree, f.Real)
}

func isPastRelease(s *survey, f *file) bool {
	return isArchiveName(f.Name) && s.Tree.Exists(filepath.Join(filepath.Dir(f.Real), "index.yaml"))
}

func isUnbuilt(s *survey, f *file) bool {
	if f.form == kustomization {
		k := s.kustomizations[filepath.Dir(f.Real)]
		return k != nil && k.IsComponent()
	}
	return f.listed
}

// hasWord splits a path at all that is no letter or digit, so that `latest` does not hold the word `test`.
func hasWord(path string, wanted ...string) bool {
	path = strings.ToLower(path)
	if !slices.ContainsFunc(wanted, func(word string) bool { return strings.Contains(path, word) }) {
		return false
	}
	words := strings.FieldsFunc(path, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

var testDataFolders = []string{"__fixtures__", "fixtures", "test-data", "test-fixtures", "test_data", "testdata"}

func liesUnderTestData(_ *survey, f *file) string {
	for _, folder := range testDataFolders {
		if strings.HasPrefix(f.Below, folder+"/") || strings.Contains(f.Below, "/"+folder+"/") {
			return "it lies under " + folder
		}
	}
	return ""
}

func isTestData(s *survey, f *file) bool {
	return liesUnderTestData(s, f) != ""
}

// testFolder returns the name of the outermost folder of tests that a file lies in, below the path that was named, or "".
func testFolder(f *file) string {
	return folderWithWord(f, "test", "tests", "e2e")
}

func isPutAside(f *file) bool {
	return folderWithWord(f, "archive", "archived", "deprecated", "disabled", "retired", "unused") != ""
}

func folderWithWord(f *file, words ...string) string {
	if !hasWord(f.Below, words...) {
		return ""
	}
	steps := strings.Split(f.Below, "/")
	for i, step := range steps[:len(steps)-1] {
		if hasWord(step, words...) {
			return strings.TrimSuffix(f.Name, "/"+strings.Join(steps[i+1:], "/"))
		}
	}
	return ""
}

// suiteFile matches the files that mark a folder as one test of Chainsaw or KUTTL.
var suiteFile = regexp.MustCompile(`^(chainsaw-test|\d+-assert(-[\w-]+)?)\.ya?ml$`)

// findSuites returns a test for the files of such a folder. A folder that is named after the tool belongs to its tests whole, as they share files there.
func (s *survey) findSuites() func(*file) bool {
	foldersOf := func(f *file) []string {
		return []string{f.folder(), cmp.Or(folderWithWord(f, "chainsaw", "kuttl"), f.folder())}
	}
	suites := map[string]bool{}
	for _, f := range s.files {
		if strings.Contains(f.Below, "/") && suiteFile.MatchString(path.Base(f.Name)) {
			for _, folder := range foldersOf(f) {
				suites[folder] = true
			}
		}
	}
	return func(f *file) bool {
		return len(suites) > 0 && slices.ContainsFunc(foldersOf(f), func(folder string) bool { return suites[folder] })
	}
}

// findScaffolds returns a test for the files that Backstage makes projects from, which lie below its template, and for
// those whose very path is a template, as with Cookiecutter.
func (s *survey) findScaffolds() func(*file) bool {
	var folders []string
	for _, f := range s.files {
		if name := path.Base(f.Name); !f.Irregular && (name == "template.yaml" || name == "template.yml") {
			if data, _ := s.Tree.Read(f.Real); slices.ContainsFunc(parse.Documents(f.Name, data), isBackstageTemplate) {
				folders = append(folders, filepath.Dir(f.Real))
			}
		}
	}
	return func(f *file) bool {
		return strings.Contains(f.Below, "{{") || slices.ContainsFunc(folders, func(folder string) bool { return source.Within(f.Real, folder) })
	}
}

func isBackstageTemplate(document *parse.Document) bool {
	value, _ := document.Value()
	return strings.HasPrefix(manifest.Text(value, "apiVersion"), "scaffolder.backstage.io/")
}

// templateExtensions are those of template languages, and the words for a template in any. `.gotmpl` is helmfile's, and is run.
var templateExtensions = []string{"erb", "ftl", "hbs", "j2", "jinja", "jinja2", "mustache", "template", "tftpl", "tmpl", "tpl"}

func isNamedAsTemplate(_ *survey, f *file) bool {
	extensions := strings.Split(strings.ToLower(path.Base(f.Name)), ".")[1:]
	return slices.ContainsFunc(extensions, func(extension string) bool { return slices.Contains(templateExtensions, extension) })
}

// fewestUnversioned is how many documents must lack an apiVersion before that is no oversight.
const fewestUnversioned = 3

// isUnversioned picks the files of programs that borrow `kind` and `metadata` from Kubernetes.
func isUnversioned(_ *survey, f *file) bool {
	return len(f.parsed.Objects) == 0 && len(f.parsed.Findings) >= fewestUnversioned && !strings.Contains(strings.ToLower(f.parsed.Text), "apiversion") &&
		!slices.ContainsFunc(f.parsed.Findings, func(finding manifest.Finding) bool { return finding.Rule != parse.RuleMissingType })
}

// inChart returns the way to a file from the folder of its chart, or "".
func inChart(f *file) string {
	if f.chart == nil || !source.Within(f.Real, f.chart.path) {
		return ""
	}
	return source.Below(f.Real, f.chart.path)
}

func servesChart(s *survey, f *file) bool {
	below := inChart(f)
	return f.form == plain && below != "" && (hasWord(below, "values") || s.Charts.Load(f.chart.path).MayRead(below))
}

func isInChartTests(_ *survey, f *file) bool {
	top, _, inFolder := strings.Cut(inChart(f), "/")
	return inFolder && (top == "ci" || hasWord(top, "test", "tests", "unittest", "unittests"))
}

var helmAction = regexp.MustCompile(`\{\{[^}]*(\.Values|\.Release|\.Chart|\binclude )`)

func isStrayTemplate(_ *survey, f *file) bool {
	return f.chart != nil && strings.Contains(f.parsed.Text, "{{") && (len(f.parsed.Findings) > 0 || helmAction.MatchString(f.parsed.Text))
}

// isAnsibleTemplate reports whether a file of Ansible's templates/ folder is Jinja, not YAML.
func isAnsibleTemplate(s *survey, f *file) bool {
	return (strings.Contains(f.parsed.Text, "{{") || strings.Contains(f.parsed.Text, "{%")) && isAmongAnsibleTemplates(s, f)
}

// isAnsibleKustomization picks one that is copied elsewhere before it is built, so that its paths lead nowhere from here.
func isAnsibleKustomization(s *survey, f *file) bool {
	return f.form == kustomization && isAmongAnsibleTemplates(s, f)
}

func isAmongAnsibleTemplates(s *survey, f *file) bool {
	role, _, inRole := strings.Cut(filepath.ToSlash(f.Real), "/templates/")
	return inRole && s.Tree.IsFolder(filepath.Join(role, "tasks"))
}

// definition is an object in a plain file.
type definition struct {
	file   *file
	object *manifest.Object
}

func (s *survey) indexDefinitions() map[[2]string][]definition {
	definers := map[[2]string][]definition{}
	for _, f := range s.files {
		for _, object := range f.parsed.Objects {
			key := [2]string{object.Kind, object.Name}
			definers[key] = append(definers[key], definition{f, object})
		}
	}
	return definers
}

// hasNamesake reports whether matches holds for another definition of the object. Either may leave out the namespace.
func (s *survey) hasNamesake(object *manifest.Object, matches func(definition) bool) bool {
	return slices.ContainsFunc(s.definers()[[2]string{object.Kind, object.Name}], func(other definition) bool {
		sameNamespace := other.object.Namespace == object.Namespace || other.object.Namespace == "" || object.Namespace == ""
		return other.object != object && sameNamespace && matches(other)
	})
}

func isSavedOutput(s *survey, f *file) bool {
	return slices.ContainsFunc(f.saved, func(object *manifest.Object) bool {
		return s.hasNamesake(object, func(definition) bool { return true })
	})
}
