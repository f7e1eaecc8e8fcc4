// Package cuerules evaluates a team's own relations, written in KubeVela's resource topology format.
package cuerules

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// File is a rule file. It is not safe for concurrent use.
type File struct {
	name    string
	text    []byte
	sandbox *sandbox.Pool

	// outline holds the rules as far as they can be read without an object.
	outline     []rule
	usesContext bool

	// overtime is the time that its evaluations have taken beyond timePerObject each.
	overtime time.Duration
	// stopped is set once the file has run past a limit.
	stopped error
}

// Load compiles and checks rule files. An error begins with the file, line and column.
func Load(ctx context.Context, tree *source.Tree, pool *sandbox.Pool, paths []string) ([]*File, error) {
	files := make([]*File, 0, len(paths))
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			continue
		}
		text, err := tree.ReadNamed(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the rule file %s: %w", path, err)
		}
		file := &File{name: path, text: text, sandbox: pool}
		outline, err := file.ask(ctx, nil)
		if err != nil {
			return nil, err
		}
		file.outline, file.usesContext = outline.Rules, outline.UsesContext
		files = append(files, file)
	}
	return files, nil
}

// Stopped reports the files that passed a limit, and have found nothing since.
func Stopped(files []*File) (findings []manifest.Finding) {
	for _, file := range files {
		if file.stopped != nil {
			findings = append(findings, manifest.Finding{
				Rule: parse.RuleUnreadable, Message: "the rule file was stopped: " + file.stopped.Error(),
				Remedy: "Look for a comprehension over a huge range, or a definition that holds itself.", Location: manifest.Location{File: file.name, Line: 1},
			})
		}
	}
	return findings
}

// timePerObject is the share of time that an evaluation may take without counting against Job's limit.
const timePerObject = 250 * time.Millisecond

// ask evaluates the file for a root object, or for none. Past a limit, the answer is empty.
func (f *File) ask(ctx context.Context, root *manifest.Object) (result answer, err error) {
	if f.stopped != nil {
		return result, nil //nolint:nilerr // Stopped reports it once, as a finding.
	}
	request := question{Name: f.name, Text: f.text}
	if root != nil {
		request.Data, _ = json.Marshal(contextData(root)) // The value came from JSON.
	}
	started := time.Now()
	text, stopped := Job.Do(ctx, f.sandbox, request)
	if f.overtime += time.Since(started) - timePerObject; stopped == nil && f.overtime > 2*Job.Time {
		stopped = fmt.Errorf("it takes longer than the limit of %s for each object", timePerObject)
	}
	if f.stopped = stopped; stopped != nil {
		return result, ctx.Err()
	}
	if err = json.Unmarshal(text, &result); err == nil && result.Failure != "" {
		err = errors.New(result.Failure)
	}
	return result, err
}

// contextData is the object as rules see it: with its namespace filled in, and without a
// Secret's values, which a selector could otherwise copy into a name or a message.
func contextData(object *manifest.Object) map[string]any {
	data := maps.Clone(object.Decoded)
	metadata := cloneField(data, "metadata")
	if object.Namespace != "" {
		metadata["namespace"] = object.Namespace
	}
	delete(metadata, "managedFields")
	if !object.IsSecret() {
		return data
	}
	for _, field := range []string{"data", "stringData"} {
		if data[field] != nil {
			values := cloneField(data, field)
			for key := range values {
				values[key] = ""
			}
		}
	}
	if metadata["annotations"] != nil {
		annotations := cloneField(metadata, "annotations")
		delete(annotations, "kubectl.kubernetes.io/last-applied-configuration")
		delete(annotations, "kapp.k14s.io/original")
	}
	return data
}

// cloneField replaces a map in parent by a copy that may be changed, and returns the copy.
func cloneField(parent map[string]any, key string) map[string]any {
	original := manifest.Map(parent, key)
	clone := make(map[string]any, len(original))
	maps.Copy(clone, original)
	parent[key] = clone
	return clone
}
