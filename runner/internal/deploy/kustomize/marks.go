package kustomize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// markKey is a field at the top of each object that goes into a build, which tells afterwards which it was, however it
// has been renamed. A generator can give only an annotation. The library's own notes of origin name the file and
// not the object in it, and make a large build many times slower.
const markKey = "crosscheck-origin"

// resourceFile is a file of manifests, which is prepared once for all the builds that use it.
type resourceFile struct {
	id     string
	path   string
	parsed func() parse.Result
	marked func() []byte
}

func (r *Reader) resource(path string) *resourceFile {
	if r.resources[path] == nil {
		file := &resourceFile{id: strconv.Itoa(len(r.resources)), path: path, parsed: sync.OnceValue(func() parse.Result { return r.Files.Manifests(path) })}
		file.marked, r.resources[path] = sync.OnceValue(func() []byte { return file.markObjects(r.Tree) }), file
	}
	return r.resources[path]
}

func (f *resourceFile) output() deploy.Output {
	output := directory.Output(f.path, f.parsed())
	output.Findings = slices.Clone(output.Findings)
	for i, finding := range output.Findings {
		if finding.Rule == parse.RuleDuplicateKey {
			output.Findings[i].Remedy = "Merge the two entries into one. kustomize refuses the file as it is."
		}
	}
	return output
}

func (f *resourceFile) mark(index int) string {
	return fmt.Sprintf("file %s object %d", f.id, index)
}

func (k *Kustomization) generatorMark(kind string, index int) string {
	return fmt.Sprintf("kustomization %d %s %d", k.id, kind, index)
}

// markObjects leaves out the documents that cannot be read, so that the others are still built.
func (f *resourceFile) markObjects(tree *source.Tree) []byte {
	parsed := f.parsed()
	if parsed.Skipped {
		// It may hold the configuration of plugins, which is no object to us.
		text, _ := tree.Read(f.path)
		return text
	}
	if len(parsed.Findings) == 0 {
		return parsed.Marked(markKey, f.mark)
	}
	return f.markValues()
}

func (f *resourceFile) markValues() (text []byte) {
	for index, object := range f.parsed().Objects {
		document, _ := json.Marshal(manifest.Path{markKey}.With(object.Value, f.mark(index))) // The value came from JSON.
		text = fmt.Appendf(text, "---\n%s\n", document)
	}
	return text
}

// takeMark removes the mark from a value that was just built, and returns it.
func takeMark(value map[string]any) string {
	metadata, annotations := manifest.Map(value, "metadata"), manifest.Map(value, "metadata", "annotations")
	generated, written := manifest.Text(annotations, markKey), manifest.Text(value, markKey)
	delete(value, markKey)
	delete(annotations, markKey)
	if generated != "" && len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	return cmp.Or(generated, written)
}
