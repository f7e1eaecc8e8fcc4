// Package directory reads plain files of manifests, which need no rendering.
package directory

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Reader parses each file once, however many units use it. It is safe for concurrent use.
type Reader struct {
	Tree *source.Tree

	// parsed is keyed by real path.
	parsed parallel.Memo[string, parse.Result]
}

// HasManifestName reports whether a file is named as YAML or JSON.
func HasManifestName(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// Sniff reads a file that may or may not be Kubernetes.
func (r *Reader) Sniff(file source.File) parse.Result {
	return r.parsed.Get(file.Real, func() parse.Result { return r.read(file.Name, parse.File) })
}

// Manifests reads the file at a real path as one that is meant for a cluster, so that anything else in it is an error.
func (r *Reader) Manifests(path string) parse.Result {
	file := source.File{Name: r.Tree.Name(path), Real: path}
	if result := r.Sniff(file); !result.Skipped {
		return result
	}
	return r.read(file.Name, parse.Manifests)
}

func (r *Reader) read(name string, interpret func(string, []byte) parse.Result) parse.Result {
	data, err := r.Tree.Read(name)
	if err != nil {
		return parse.Result{Findings: []manifest.Finding{source.Unreadable(name, err)}}
	}
	return interpret(name, data)
}

// Output is that of a unit which is one file.
func Output(path string, parsed parse.Result) deploy.Output {
	output := deploy.FromParsed(parsed)
	output.Use(deploy.File{Path: path, Objects: len(parsed.Objects)})
	return output
}

// ReadStream reads manifests from something that may never end, and gives up when ctx does.
func ReadStream(ctx context.Context, name string, read func() ([]byte, error)) parse.Result {
	done := make(chan parse.Result, 1)
	go func() {
		if data, err := read(); err != nil {
			done <- parse.Result{Findings: []manifest.Finding{source.Unreadable(name, err)}}
		} else {
			done <- parse.Manifests(name, data)
		}
	}()
	select {
	case result := <-done:
		return result
	case <-ctx.Done():
		return parse.Result{Skipped: true}
	}
}
