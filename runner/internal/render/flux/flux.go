// Package flux follows Flux's Kustomizations through a repository, and gives what each cluster receives.
package flux

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
)

const group = "kustomize.toolkit.fluxcd.io"

// Start is a built kustomization, or a folder of loose files, that holds Flux Kustomizations.
type Start struct {
	Name string

	// File is the real path of the kustomization, or of a loose file with a Flux Kustomization in it.
	File   string
	Output render.Output

	// Unlisted says that no kustomization lists it, so whatever settings its parent would add are unknown.
	Unlisted bool
}

// Cluster is a start and all that its Kustomizations lead to.
type Cluster struct {
	Name   string
	Output render.Output
}

// Repository is where Kustomizations' paths are sought.
type Repository struct {
	Reader *kustomize.Reader

	// Paths are the real paths that the user asked about.
	Paths []string

	// Ignored picks files and folders to leave out, by their names in reports.
	Ignored func(name string) bool
}

// IsKustomization tells Flux's Kustomization from kustomize's.
func IsKustomization(object *manifest.Object) bool {
	return object.Kind == "Kustomization" && object.Group() == group
}

// IsOwnKind reports whether one of Flux's controllers reconciles the object.
func IsOwnKind(object *manifest.Object) bool {
	return strings.HasSuffix(object.Group(), ".fluxcd.io")
}

// IsManifest reports whether a file that has the name of a kustomization holds a Flux Kustomization instead.
func IsManifest(path string) bool {
	data, _ := find.Read(path) // Whoever reads it in earnest reports the error.
	return bytes.Contains(data, []byte(group)) && slices.ContainsFunc(parse.File(path, data).Objects, IsKustomization)
}

// Clusters returns one for each start, or group of starts, that leads somewhere and that no other leads to.
func (r Repository) Clusters(ctx context.Context, starts []Start) []Cluster {
	reaches := make([]map[string]bool, len(starts))
	reachedBy := map[string][]int{}
	for i, start := range starts {
		reaches[i] = r.newCluster([]Start{start}).firstFiles(ctx)
		for file := range reaches[i] {
			reachedBy[file] = append(reachedBy[file], i)
		}
	}
	var outermost, nested []Start
	for i, start := range starts {
		switch {
		case len(reaches[i]) == 0:
		case slices.ContainsFunc(reachedBy[start.File], func(other int) bool { return !reaches[i][starts[other].File] }):
			nested = append(nested, start)
		default:
			outermost = append(outermost, start)
		}
	}
	var clusters []Cluster
	covered := map[string]bool{}
	// A nested start is left over when patches or variables change the path that seemed to lead to it.
	for _, group := range slices.Concat(groupByFolder(outermost), slices.Collect(slices.Chunk(nested, 1))) {
		if group = slices.DeleteFunc(group, func(start Start) bool { return covered[start.File] }); len(group) == 0 {
			continue
		}
		output := r.newCluster(group).deploy(ctx)
		for _, file := range output.Files {
			covered[file] = true
		}
		name := strings.TrimSuffix(group[0].Name, "/"+bootstrapSource)
		if len(group) > 1 {
			name = clusterFolder.FindString(name)
		}
		clusters = append(clusters, Cluster{Name: name, Output: output})
	}
	return clusters
}

// clusterFolder is Flux's convention for the folder that a cluster applies as a whole.
var clusterFolder = regexp.MustCompile(`^(.*/)?clusters/[^/]+`)

// groupByFolder joins the starts of one cluster's folder, unless they define the same Kustomization.
func groupByFolder(starts []Start) [][]Start {
	var groups [][]Start
	for _, start := range starts {
		folder := clusterFolder.FindString(start.Name)
		i := slices.IndexFunc(groups, func(group []Start) bool {
			return folder != "" && folder == clusterFolder.FindString(group[0].Name) &&
				start.Unlisted == group[0].Unlisted && !slices.ContainsFunc(group, start.collidesWith)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], start)
	}
	return groups
}

func (s Start) collidesWith(other Start) bool {
	theirs := other.Output.Objects()
	return slices.ContainsFunc(s.Output.Objects(), func(ours *manifest.Object) bool {
		return IsKustomization(ours) && slices.ContainsFunc(theirs, func(object *manifest.Object) bool { return object.Identity() == ours.Identity() })
	})
}
