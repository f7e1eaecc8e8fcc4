package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/ignore"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

var errTooLarge = fmt.Errorf("unpacked, it is larger than the limit of %d MiB", archive.MaxDecompressedChartSize>>20)

// sources gives the name in reports of each file of a chart and its sub-charts.
type sources map[*common.File]string

// locate finds a field of one of the chart's own YAML files, or else its nearest parent.
func (s sources) locate(c *chart.Chart, name string, field manifest.Path) (location manifest.Location, exact bool) {
	if file := rawFile(c, name); file != nil {
		return locateIn(s[file], file.Data, field)
	}
	return manifest.Location{File: s[rawFile(c, "Chart.yaml")]}, false
}

func locateIn(name string, data []byte, field manifest.Path) (location manifest.Location, exact bool) {
	documents := parse.Documents(name, data)
	if len(documents) == 0 {
		return manifest.Location{File: name}, false
	}
	return documents[0].Locate(field), documents[0].Has(field)
}

func rawFile(c *chart.Chart, name string) *common.File {
	if i := slices.IndexFunc(c.Raw, func(file *common.File) bool { return file.Name == name }); i >= 0 {
		return c.Raw[i]
	}
	return nil
}

// reader loads a chart as Helm does, but remembers where each file came from,
// survives link loops, and holds nested archives to one limit on their size.
type reader struct {
	sources sources
	budget  int64

	// open lists the real paths of the folders being read, and used those of the files that bear on the output.
	open, used []string
}

func (r *reader) load(location string) (*chart.Chart, error) {
	name := find.Name(location)
	if !find.IsFolder(location) {
		data, err := find.Read(location)
		if err != nil {
			return nil, find.Cause(err)
		}
		r.used = append(r.used, find.Real(location))
		return r.unpack(name, data)
	}
	rules := ignore.Empty()
	if data, err := find.Read(filepath.Join(location, ignore.HelmIgnore)); err == nil {
		if rules, err = ignore.Parse(bytes.NewReader(data)); err != nil {
			return nil, fmt.Errorf("%s: %w", ignore.HelmIgnore, err)
		}
	}
	rules.AddDefaults()
	files, err := r.readFolder(location, "", rules)
	if err != nil {
		return nil, err
	}
	c, err := r.assemble(name, files)
	if err != nil {
		return nil, err
	}
	return c, r.addLocalDependencies(c, location)
}

// addLocalDependencies does what `helm dependency build` would for those that need no download.
func (r *reader) addLocalDependencies(c *chart.Chart, folder string) error {
	r.open = append(r.open, find.Real(folder))
	defer func() { r.open = r.open[:len(r.open)-1] }()
	for _, dependency := range c.Metadata.Dependencies {
		location, isLocal := strings.CutPrefix(dependency.Repository, "file://")
		if !filepath.IsAbs(location) {
			location = filepath.Join(folder, location)
		}
		if !isLocal || hasDependency(c, dependency.Name) || !find.IsChart(location) || slices.Contains(r.open, find.Real(location)) {
			continue
		}
		sub, err := r.load(location)
		if err != nil {
			return fmt.Errorf("dependency %s: %w", dependency.Name, err)
		}
		c.AddDependency(sub)
	}
	return nil
}

func hasDependency(c *chart.Chart, name string) bool {
	return slices.ContainsFunc(c.Dependencies(), func(sub *chart.Chart) bool { return sub.Name() == name })
}

func (r *reader) readFolder(root, folder string, rules *ignore.Rules) ([]*archive.BufferedFile, error) {
	resolved := find.Real(filepath.Join(root, folder))
	if slices.ContainsFunc(r.open, func(open string) bool { return folder != "" && find.Within(open, resolved) }) {
		return nil, nil
	}
	r.open = append(r.open, resolved)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	entries, err := os.ReadDir(resolved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, find.Cause(err))
	}
	var files []*archive.BufferedFile
	for _, entry := range entries {
		name, location := path.Join(folder, entry.Name()), filepath.Join(resolved, entry.Name())
		info, err := os.Stat(location)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, find.Cause(err))
		case entry.Name() == ".git" || rules.Ignore(name, info):
		case info.IsDir():
			below, err := r.readFolder(root, name, rules)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		default:
			data, err := r.readFile(location, name, info.Size())
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, find.Cause(err))
			}
			files = append(files, &archive.BufferedFile{Name: name, Data: data})
		}
	}
	return files, nil
}

func (r *reader) readFile(location, name string, size int64) ([]byte, error) {
	if r.budget -= size; r.budget < 0 {
		return nil, errTooLarge
	}
	if find.IsChartPart(name) {
		r.used = append(r.used, location)
	}
	data, err := find.Read(location)
	return bytes.TrimPrefix(data, []byte("\uFEFF")), err
}

func (r *reader) unpack(name string, data []byte) (*chart.Chart, error) {
	files, err := archive.LoadArchiveFiles(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if r.budget -= int64(len(file.Data)); r.budget < 0 {
			return nil, errTooLarge
		}
	}
	return r.assemble(path.Join(name, chartFolder(bytes.NewReader(data))), files)
}

// assemble makes a chart of files, whose names count from the folder that reports call name.
func (r *reader) assemble(name string, files []*archive.BufferedFile) (*chart.Chart, error) {
	var own []*archive.BufferedFile
	subcharts := map[string][]*archive.BufferedFile{}
	for _, file := range files {
		below, isBelow := strings.CutPrefix(file.Name, "charts/")
		switch sub, rest, _ := strings.Cut(below, "/"); {
		case !isBelow:
			own = append(own, file)
		case strings.IndexAny(sub, "_.") != 0 && (rest != "" || path.Ext(sub) == ".tgz"):
			subcharts[sub] = append(subcharts[sub], &archive.BufferedFile{Name: rest, Data: file.Data})
		}
	}
	c, err := loader.LoadFiles(own)
	if err != nil {
		return nil, err
	}
	for _, file := range slices.Concat(c.Raw, c.Templates, c.Files) {
		r.sources[file] = path.Join(name, file.Name)
	}
	for _, entry := range slices.Sorted(maps.Keys(subcharts)) {
		var sub *chart.Chart
		if files := subcharts[entry]; files[0].Name == "" {
			sub, err = r.unpack(path.Join(name, "charts", entry), files[0].Data)
		} else {
			sub, err = r.assemble(path.Join(name, "charts", entry), files)
		}
		if err != nil {
			return nil, fmt.Errorf("charts/%s: %w", entry, err)
		}
		c.AddDependency(sub)
	}
	return c, nil
}

// IsArchive reports whether a .tgz file is a packaged chart, or may be one that cannot be read.
func IsArchive(location string) bool {
	file, err := os.Open(location)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	return chartFolder(file) != ""
}

// chartFolder returns the top folder of an archive that may hold a chart, or "".
func chartFolder(packed io.Reader) string {
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return ""
	}
	for entries := tar.NewReader(io.LimitReader(unzipped, archive.MaxDecompressedChartSize)); ; {
		header, err := entries.Next()
		if err != nil {
			return ""
		}
		if folder, name, _ := strings.Cut(header.Name, "/"); name == "Chart.yaml" || name == "values.yaml" || strings.HasPrefix(name, "templates/") && header.Size > archive.MaxDecompressedChartSize {
			return folder
		}
	}
}
