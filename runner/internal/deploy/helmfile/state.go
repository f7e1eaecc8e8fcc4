package helmfile

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// entry is a value in a helmfile, and where it stands.
type entry struct {
	// holder is the document, as an object without a type.
	holder *manifest.Object
	at     manifest.Path
}

func (e entry) value() any                  { return e.at.Lookup(e.holder.Value) }
func (e entry) child(steps ...any) entry    { return entry{e.holder, e.at.Child(steps...)} }
func (e entry) text(steps ...any) string    { return manifest.Text(e.value(), steps...) }
func (e entry) location() manifest.Location { return e.holder.Origin.Locate(e.at) }

func (e entry) items(key string) (items []entry) {
	for i := range manifest.List(e.value(), key) {
		items = append(items, e.child(key, i))
	}
	return items
}

// state is one helmfile with its bases.
type state struct {
	*run
	// folder is the real one that its paths count from.
	folder string
	// documents are its parts and those of its bases, the weakest first.
	documents []entry
	// defaults are its own values, which those of the environment override, and then those of the parent.
	defaults, environmental, inherited map[string]any
	// failed says that a part could not be read, and lacking that a file of values or a base is out of sight.
	failed, lacking bool
	// readUnknown says that the last template read a file which is out of sight.
	readUnknown bool
}

func (s *state) values() map[string]any {
	return loader.MergeMaps(loader.MergeMaps(s.defaults, s.environmental), s.inherited)
}

// setting returns the entry that the last document gives for a path, which may hold nothing.
func (s *state) setting(steps ...any) entry {
	for _, document := range slices.Backward(s.documents) {
		if found := document.child(steps...); found.value() != nil {
			return found
		}
	}
	return entry{holder: &manifest.Object{}, at: steps}
}

func (s *state) all(key string) (items []entry) {
	for _, document := range s.documents {
		items = append(items, document.items(key)...)
	}
	return items
}

// mostNested bounds helmfiles and bases that lead to each other under ever other names.
const mostNested = 20

// install adds the releases of a helmfile and of those that it lists. inherited are the values that its parent gives it.
func (r *run) install(ctx context.Context, path string, inherited map[string]any) {
	if slices.Contains(r.open, path) || len(r.open) > mostNested {
		return
	}
	s := &state{run: r, folder: filepath.Dir(path), inherited: inherited}
	s.read(ctx, path)
	if s.failed || s.isForOthers() {
		return
	}
	r.open = append(r.open, path)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	for _, nested := range s.all("helmfiles") {
		named := nested
		if nested.text() == "" {
			named = nested.child("path")
		}
		given := s.merge(ctx, nested.items("values"), "")
		for _, found := range s.find(named, named.text(), s.setting("missingFileHandler").text()) {
			if !s.Tree.IsFolder(found) {
				r.install(ctx, found, loader.MergeMaps(inherited, given))
				continue
			}
			inside, _ := s.Tree.Glob(filepath.Join(found, "*.y*ml{,.gotmpl}"))
			for _, file := range slices.Sorted(slices.Values(inside)) {
				r.install(ctx, s.Tree.Real(file), loader.MergeMaps(inherited, given))
			}
		}
	}
	for _, release := range s.all("releases") {
		s.addRelease(ctx, release)
	}
}

// isForOthers reports whether the helmfile declares environments, and this one is not among them.
func (s *state) isForOthers() bool {
	declares := func(document entry) bool {
		_, found := manifest.Map(document.value(), "environments")[s.environment]
		return found
	}
	return s.environment != DefaultEnvironment && s.setting("environments").value() != nil && !slices.ContainsFunc(s.documents, declares)
}

var (
	separator = regexp.MustCompile(`(?m)^---[ \t]*$`)
	// givesValues matches the blocks that a part's own templates may depend on.
	givesValues = regexp.MustCompile(`(?m)^(environments|values|bases):.*\n(([ \t#-].*)?\n)*`)
)

// read takes in the parts of a file. Each is a template, which sees the values of those before it.
func (s *state) read(ctx context.Context, path string) {
	name := s.Tree.Name(path)
	data, err := s.Tree.Read(path)
	s.output.Use(deploy.File{Path: path, Part: true})
	if err != nil {
		s.fail(source.Unreadable(name, err))
		return
	}
	s.open = append(s.open, path)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	before := ""
	for _, part := range separator.Split(strings.ReplaceAll(parse.Text(data), "\r\n", "\n"), -1) {
		// Blank lines keep the numbers of the part's lines.
		text := before + part
		before += strings.Repeat("\n", strings.Count(part, "\n"))
		output, fault := s.withOwnValues(ctx, name, text).render(ctx, s.folder, name, text, nil)
		switch {
		case fault == nil:
		case filepath.Ext(path) != ".gotmpl" && (strings.Contains(text, ".Release.") || !strings.Contains("\n"+text, "\n{{")):
			output = text // Since version 1 helmfile renders only a .gotmpl file.
		case s.isForOthers():
			s.failed = true // It is never rendered with this environment, so the fault is not reported.
			return
		default:
			s.fail(*fault)
			return
		}
		s.add(ctx, name, text, output)
	}
}

// withOwnValues returns the state that a part is rendered in. Before version 1 helmfile let a part use the values that it declares itself.
func (s *state) withOwnValues(ctx context.Context, name, text string) *state {
	head := strings.Join(givesValues.FindAllString(text+"\n", -1), "")
	if head == "" || !strings.Contains(text, "{{") {
		return s
	}
	trial, quiet := *s, *s.run
	trial.run, trial.documents = &quiet, slices.Clip(s.documents)
	if output, fault := trial.render(ctx, s.folder, name, head, nil); fault == nil {
		trial.add(ctx, name, head, output)
	}
	return &trial
}

// add takes in what one part gave.
func (s *state) add(ctx context.Context, name, text, output string) {
	for _, parsed := range parse.Documents(name, []byte(output)) {
		origin := deploy.RenderedOrigin{Origin: parsed, Template: text, Output: output}
		value, err := parsed.Value()
		if err != nil {
			finding := parsed.SyntaxFinding()
			finding.Location = origin.Place(finding.Location)
			s.fail(withUnknownDoubt(finding, output))
			return
		}
		document := entry{holder: manifest.NewObject(manifest.Map(value), origin)}
		document.holder.Unknown = manifest.PathsOf(value, isUnknown)
		for _, base := range document.items("bases") {
			for _, path := range s.find(base, base.text(), "") {
				if !slices.Contains(s.open, path) && len(s.open) <= mostNested {
					s.read(ctx, path)
				}
			}
		}
		s.documents = append(s.documents, document)
		for environment := range manifest.Map(value, "environments") {
			s.declared[environment] = true
		}
		environment := document.child("environments", s.environment)
		s.defaults = loader.MergeMaps(s.defaults, s.merge(ctx, document.items("values"), ""))
		s.environmental = loader.MergeMaps(s.environmental, s.merge(ctx, environment.items("values"), environment.text("missingFileHandler")))
		secrets := s.merge(ctx, environment.items("secrets"), ignoreMissing)
		delete(secrets, "sops")
		s.environmental = loader.MergeMaps(s.environmental, manifest.Map(withUnknown(secrets, func(string) bool { return true })))
	}
}

func (s *state) fail(finding manifest.Finding) {
	s.failed = true
	s.output.Fail(finding)
}

// ignoreMissing is a missingFileHandler. Files of secrets are often kept out of git.
const ignoreMissing = "Warn"

// merge joins values of the state, each of which is a map or names files.
func (s *state) merge(ctx context.Context, entries []entry, handler string) map[string]any {
	merged := map[string]any{}
	for _, each := range entries {
		if each.text() == "" {
			merged = loader.MergeMaps(merged, manifest.Map(withUnknown(each.value(), isUnknown)))
			continue
		}
		for _, path := range s.find(each, each.text(), handler) {
			// A file of values sees those before it.
			seeing := *s
			seeing.environmental = loader.MergeMaps(s.environmental, merged)
			if layer, ok := seeing.valuesIn(ctx, path, nil); ok {
				values, faults := layer.Parse()
				s.output.Fail(faults...)
				merged = loader.MergeMaps(merged, values)
			}
			s.output.Use(deploy.File{Path: path, Part: true})
		}
	}
	return merged
}
