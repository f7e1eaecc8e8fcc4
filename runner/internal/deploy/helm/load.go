package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/ignore"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

var errTooLarge = fmt.Errorf("unpacked, it is larger than the limit of %d MiB", archive.MaxDecompressedChartSize>>20)

// Loader reads each chart once. It is safe for concurrent use.
type Loader struct {
	*deploy.Workspace
	// Overrides are the values of the command line, which go on top of every release's.
	Overrides Values

	// charts is keyed by real path.
	charts parallel.Memo[string, *Chart]
}

// IsChart reports whether the folder holds a chart.
func IsChart(tree *source.Tree, folder string) bool {
	return tree.Exists(filepath.Join(folder, ChartFile))
}

// Load returns the chart in a folder or an archive. What is wrong with it shows when it is rendered.
func (l *Loader) Load(location string) *Chart {
	return l.charts.Get(l.Tree.Real(location), func() *Chart {
		loaded := &Chart{anchor: l.anchorOf(location), contents: map[string][]byte{}, onDisk: map[string]string{}}
		loaded.quoted, loaded.groups, loaded.ownAPIs = sync.OnceValue(loaded.findQuoted), sync.OnceValue(loaded.findGroups), sync.OnceValue(loaded.findOwnAPIs)
		loaded.schemas = sync.OnceValue(func() referredSchemas { return l.schemasOf(loaded) })
		loaded.top, loaded.err = (&reader{Loader: l, chart: loaded, budget: archive.MaxDecompressedChartSize}).read(location)
		return loaded
	})
}

func (l *Loader) anchorOf(location string) string {
	if l.Tree.IsFolder(location) {
		return filepath.Join(l.Tree.Real(location), ChartFile)
	}
	return l.Tree.Real(location)
}

// reader reads a chart as Helm does, but remembers where each file came from,
// survives link loops, and holds nested archives to one limit on their size.
type reader struct {
	*Loader
	chart  *Chart
	budget int64
	// open lists the real paths of the folders being read.
	open []string
}

func (r *reader) read(location string) (*worker.Chart, error) {
	name := r.Tree.Name(location)
	if !r.Tree.IsFolder(location) {
		data, err := r.Tree.Read(location)
		if err != nil {
			return nil, err
		}
		r.chart.onDisk[name] = r.Tree.Real(location)
		return r.unpack(name, data)
	}
	rules := ignore.Empty()
	if data, err := r.Tree.Read(filepath.Join(location, ignore.HelmIgnore)); err == nil {
		if rules, err = ignore.Parse(bytes.NewReader(data)); err != nil {
			return nil, fmt.Errorf("%s: %w", ignore.HelmIgnore, err)
		}
	}
	rules.AddDefaults()
	files, err := r.readFolder(location, "", rules)
	if err != nil {
		return nil, err
	}
	return r.assemble(name, files, true)
}

func (r *reader) readFolder(root, folder string, rules *ignore.Rules) ([]worker.File, error) {
	resolved := r.Tree.Real(filepath.Join(root, folder))
	if slices.ContainsFunc(r.open, func(open string) bool { return folder != "" && source.Within(open, resolved) }) {
		return nil, nil
	}
	r.open = append(r.open, resolved)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	entries, err := r.Tree.List(resolved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	var files []worker.File
	for _, entry := range entries {
		name, location := path.Join(folder, entry.Name()), filepath.Join(resolved, entry.Name())
		info, err := r.Tree.Stat(location)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		case entry.Name() == ".git" || rules.Ignore(name, info):
		case info.IsDir():
			below, err := r.readFolder(root, name, rules)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		default:
			data, err := r.readFile(location, info.Size())
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			files = append(files, worker.File{Name: name, Data: data})
		}
	}
	return files, nil
}

func (r *reader) readFile(location string, size int64) ([]byte, error) {
	if r.budget -= size; r.budget < 0 {
		return nil, errTooLarge
	}
	data, err := r.Tree.Read(location)
	return bytes.TrimPrefix(data, []byte("\uFEFF")), err
}

func (r *reader) unpack(name string, data []byte) (*worker.Chart, error) {
	unpacked, err := archive.LoadArchiveFiles(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	files := make([]worker.File, len(unpacked))
	for i, file := range unpacked {
		if r.budget -= int64(len(file.Data)); r.budget < 0 {
			return nil, errTooLarge
		}
		files[i] = worker.File{Name: file.Name, Data: file.Data}
	}
	return r.assemble(path.Join(name, chartFolder(data)), files, false)
}

// assemble makes a chart of files, whose names count from the folder that reports call name.
func (r *reader) assemble(name string, files []worker.File, onDisk bool) (*worker.Chart, error) {
	made, subcharts := &worker.Chart{Folder: name}, map[string][]worker.File{}
	for _, file := range files {
		below, isBelow := strings.CutPrefix(file.Name, "charts/")
		sub, rest, _ := strings.Cut(below, "/")
		full := path.Join(name, file.Name)
		switch {
		case !isBelow:
			made.Files, r.chart.contents[full] = append(made.Files, file), file.Data
		case strings.IndexAny(sub, "_.") != 0 && (rest != "" || path.Ext(sub) == ".tgz"):
			subcharts[sub] = append(subcharts[sub], worker.File{Name: rest, Data: file.Data})
		default:
			continue
		}
		if onDisk && IsPart(file.Name) && (!isBelow || rest == "") {
			r.chart.onDisk[full] = r.Tree.Real(full)
			if file.Name == ChartFile {
				r.chart.onDisk[full] = r.anchorOf(name)
			}
		}
	}
	for _, entry := range slices.Sorted(maps.Keys(subcharts)) {
		var sub *worker.Chart
		var err error
		if files := subcharts[entry]; files[0].Name == "" {
			sub, err = r.unpack(path.Join(name, "charts", entry), files[0].Data)
		} else {
			sub, err = r.assemble(path.Join(name, "charts", entry), files, onDisk)
		}
		if err != nil {
			return nil, fmt.Errorf("charts/%s: %w", entry, err)
		}
		made.Subcharts = append(made.Subcharts, sub)
	}
	return made, r.addDependencies(made, onDisk)
}

// addDependencies does what `helm dependency build` would for those that are in the repository or the cache, and notes the others.
func (r *reader) addDependencies(c *worker.Chart, onDisk bool) error {
	r.open = append(r.open, r.Tree.Real(c.Folder))
	defer func() { r.open = r.open[:len(r.open)-1] }()
	for index, entry := range metadataOf(c).Dependencies {
		if entry == nil || r.hasSubchart(c, entry) {
			continue
		}
		location, isLocal := strings.CutPrefix(entry.Repository, "file://")
		location = source.Join(r.Tree.Real(c.Folder), location)
		needed := dependency{Dependency: entry, of: c, index: index}
		if onDisk && !isLocal {
			needed.path, needed.wanted = r.fetchedDependency(c, entry)
			location = needed.path
		}
		isHere := needed.path != "" || isLocal && onDisk && IsChart(r.Tree, location) && !r.Escapes(c.Folder, r.Tree.Real(location))
		if !isHere || slices.Contains(r.open, r.Tree.Real(location)) {
			r.chart.lacking = append(r.chart.lacking, needed)
			continue
		}
		if needed.path != "" {
			needed.asker = sync.OnceValue(func() *manifest.Fetched { return &manifest.Fetched{Location: r.chart.locateDependency(needed)} })
			r.chart.fetched = append(r.chart.fetched, needed)
		}
		sub, err := r.read(location)
		if err != nil {
			return fmt.Errorf("dependency %s: %w", entry.Name, err)
		}
		c.Subcharts = append(c.Subcharts, sub)
	}
	return nil
}

// hasSubchart reports whether a dependency is there already. A fetched one must match the version too, since two aliases may ask for different ones.
func (r *reader) hasSubchart(c *worker.Chart, entry *chart.Dependency) bool {
	return slices.ContainsFunc(c.Subcharts, func(sub *worker.Chart) bool {
		metadata := metadataOf(sub)
		isFetched := r.Cache.Top(sub.Folder) != r.Cache.Top(c.Folder)
		return metadata.Name == entry.Name && (!isFetched || chartutil.IsCompatibleRange(entry.Version, metadata.Version))
	})
}

// IsArchive reports whether a .tgz file is a packaged chart, or may be one that cannot be read.
func IsArchive(tree *source.Tree, location string) bool {
	data, err := tree.Read(location)
	return err != nil || chartFolder(data) != ""
}

// chartFolder returns the top folder of an archive that may hold a chart, or "".
func chartFolder(packed []byte) string {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return ""
	}
	for entries := tar.NewReader(io.LimitReader(unzipped, archive.MaxDecompressedChartSize)); ; {
		header, err := entries.Next()
		if err != nil {
			return ""
		}
		if folder, name, _ := strings.Cut(header.Name, "/"); name == ChartFile || name == "values.yaml" || strings.HasPrefix(name, "templates/") && header.Size > archive.MaxDecompressedChartSize {
			return folder
		}
	}
}
