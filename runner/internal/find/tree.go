// Package find walks the paths of a run, and sorts what is there into files, charts and kustomizations.
package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Entry is a file or folder.
type Entry struct {
	// Name is its path as reports spell it, and Real its path as the function Real gives it.
	Name, Real string
}

// File is a file that may hold manifests.
type File struct {
	Entry

	// Stream says that the user named a pipe or a device.
	Stream bool

	// Links names the symbolic links that lead to the file.
	Links []string

	// Chart is the real path of the chart whose folder the file lies in, outside the parts that Helm renders.
	Chart string
}

// Chart is the folder or archive of a Helm chart.
type Chart struct {
	Entry

	// Only holds the names of the chart's files and folders that the user asked about. Empty means all.
	Only []string
}

// Tree is what a walk found. Every file is in it once, however many ways lead to it.
type Tree struct {
	Files  []File
	Charts []Chart

	// Archives are the .tgz files, which may be charts.
	Archives []Entry

	// Kustomizations are the kustomization files.
	Kustomizations []Entry

	// Findings tells of what could not be walked, and Skipped counts pipes and the like that are named as manifests are.
	Findings []manifest.Finding
	Skipped  int
}

var (
	kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
	unwalkedFolders    = []string{".git", "node_modules", ".crosscheck"}

	// chartParts are the entries of a chart's folder that have a meaning to Helm.
	chartParts = []string{"Chart.yaml", "values.yaml", "values.schema.json", "requirements.yaml", "templates", "crds", "charts"}
)

// IsKustomization reports whether kustomize would take the file for its folder's kustomization.
func IsKustomization(path string) bool {
	return slices.Contains(kustomizationNames, filepath.Base(path))
}

// KustomizationIn returns the path of the folder's kustomization file, or "".
func KustomizationIn(folder string) string {
	for _, name := range kustomizationNames {
		if path := filepath.Join(folder, name); Exists(path) {
			return path
		}
	}
	return ""
}

// IsChart reports whether the folder holds a Helm chart.
func IsChart(folder string) bool {
	return Exists(filepath.Join(folder, "Chart.yaml"))
}

func isManifestName(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

func isArchiveName(path string) bool {
	return strings.HasSuffix(path, ".tgz")
}

// enclosingChart returns the nearest chart that path is a part of, or "".
func enclosingChart(path string) string {
	ancestors, _ := Ancestors(filepath.Dir(path))
	for _, folder := range ancestors {
		if slices.Contains(chartParts, filepath.Base(path)) && IsChart(folder) {
			return folder
		}
		path = folder
	}
	return ""
}

// IsChartPart reports whether a path that counts from a chart's folder has a meaning to Helm.
func IsChartPart(relative string) bool {
	top, _, _ := strings.Cut(relative, "/")
	return slices.Contains(chartParts, top)
}
