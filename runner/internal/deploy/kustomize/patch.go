package kustomize

import (
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// patch is one document of a patch: a fragment to merge, or a list of JSON Patch operations.
type patch struct {
	value any
	// ref is the object that a fragment names.
	ref     manifest.Ref
	target  *types.Selector
	options *types.PatchArgs
	origin  manifest.Origin

	// entry is where the kustomization lists it.
	entry manifest.Path
}

func strategicMergePatch(entry string) types.Patch {
	if isInline(entry) {
		return types.Patch{Patch: entry}
	}
	return types.Patch{Path: entry}
}

// readPatches takes them in the order in which they apply.
//
//nolint:staticcheck // Users still write the deprecated fields.
func (v *resolver) readPatches() {
	spec := &v.k.spec
	spec.PatchesStrategicMerge = keep(spec.PatchesStrategicMerge, func(i int, entry types.PatchStrategicMerge) bool {
		return v.readPatch(manifest.Path{"patchesStrategicMerge", i}, strategicMergePatch(string(entry)))
	})
	spec.Patches = keep(spec.Patches, func(i int, entry types.Patch) bool { return v.readPatch(manifest.Path{"patches", i}, entry) })
	spec.PatchesJson6902 = keep(spec.PatchesJson6902, func(i int, entry types.Patch) bool {
		return v.readPatch(manifest.Path{"patchesJson6902", i}, entry)
	})
}

// readPatch reports whether the entry can be used. It keeps from the library what that would choke on, such as an alias bomb.
func (v *resolver) readPatch(at manifest.Path, entry types.Patch) bool {
	name, data := "", []byte(entry.Patch)
	if entry.Path != "" {
		path := v.inputAt(at, entry.Path)
		if path == "" {
			return false
		}
		name, data = v.read(path)
	}
	for _, document := range parse.Documents(name, data) {
		var origin manifest.Origin = document
		place := func(location manifest.Location) manifest.Location { return location }
		if entry.Path == "" {
			inline := inlineOrigin{holder: v.k, at: at.Child("patch"), document: document, lines: strings.Split(entry.Patch, "\n")}
			origin, place = inline, inline.place
		}
		value, err := document.Value()
		if err != nil {
			finding := document.SyntaxFinding()
			finding.Location = place(finding.Location)
			finding.Location.Excerpt = ""
			v.k.problems.Fail(finding)
			v.broken = true
			continue
		}
		v.k.patches = append(v.k.patches, &patch{
			value: value, ref: manifest.NewObject(manifest.Map(value), nil).Ref, target: entry.Target, options: entry.Options, origin: origin, entry: at,
		})
	}
	return true
}

// mayApply reports whether the patch can be for an object that was written as source and built as built.
func (p *patch) mayApply(source, built manifest.Ref) bool {
	if p.target == nil {
		return p.ref.Kind == built.Kind && strings.Contains(built.Name, p.ref.Name) && strings.Contains(p.ref.Name, source.Name)
	}
	matches := func(pattern, text string) bool {
		if regexp.QuoteMeta(pattern) == pattern {
			return pattern == "" || pattern == text
		}
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", text)
		return matched
	}
	name := p.target.Name
	return matches(p.target.Kind, built.Kind) && (matches(name, source.Name) || matches(name, built.Name) ||
		strings.Contains(built.Name, name) && strings.Contains(name, source.Name))
}

// inlineOrigin locates the fields of a patch that is written as a string in a kustomization.
type inlineOrigin struct {
	holder   *Kustomization
	at       manifest.Path
	document *parse.Document
	lines    []string
}

func (o inlineOrigin) Locate(path manifest.Path) manifest.Location {
	return o.place(o.document.Locate(path))
}

// place moves a location in the patch to its line in a block scalar. In any other string it is the string's place.
func (o inlineOrigin) place(inner manifest.Location) manifest.Location {
	outer := o.holder.locate(o.at)
	data, err := o.holder.reader.Tree.Read(outer.File)
	lines, line := strings.Split(parse.Text(data), "\n"), outer.Line+inner.Line
	if err != nil || inner.Line < 1 || inner.Line > len(o.lines) || line > len(lines) {
		return outer
	}
	indent, found := strings.CutSuffix(strings.TrimRight(lines[line-1], "\r"), o.lines[inner.Line-1])
	if !found || strings.TrimSpace(indent) != "" {
		return outer
	}
	location := manifest.Location{File: outer.File, Line: line, Column: inner.Column + len(indent), EndColumn: inner.EndColumn + len(indent)}
	location.Span = parse.NewBytes(data).Span(location, inner.Span.Exact)
	if inner.Excerpt != "" {
		location.Excerpt = indent + inner.Excerpt
	}
	return location
}
