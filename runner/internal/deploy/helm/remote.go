package helm

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Remote is a chart that is not in the repository.
type Remote struct {
	// Repository is an address. Name is empty where that is the chart's own.
	Repository, Name, Version string
	// Wanted is what `runner fetch` has to get for it, if it can be fetched.
	Wanted manifest.Remote
	// At is the field of the unit's owner that asks for it. Location is for one that no owner does.
	At       manifest.Path
	Location manifest.Location
	// VersionAt is the owner's field with the version, if it has one.
	VersionAt manifest.Path
}

func (r Remote) String() string {
	return manifest.Remote{URL: r.Repository, Name: r.Name, Range: r.Version}.String()
}

// Published is a chart as Helm takes it: a name in a repository or registry, or without one an address of its own.
func Published(repository, name, version string) manifest.Remote {
	if repository == "" {
		repository, name = name, ""
	}
	remote := manifest.Remote{Kind: manifest.RemoteChart, URL: strings.TrimSuffix(repository, "/"), Name: name, Range: strings.TrimSpace(version)}
	switch scheme, _, _ := strings.Cut(repository, "://"); scheme {
	case "oci":
		remote.URL, remote.Name = strings.TrimSuffix(remote.URL+"/"+name, "/"), ""
		if _, digest, isPinned := strings.Cut(version, "sha256:"); isPinned {
			remote.Ref, remote.Range = "sha256:"+digest, ""
		}
	case "http", "https":
	default:
		return manifest.Remote{}
	}
	return deploy.Fetchable(remote)
}

// UseFetched gives a release without a chart the one that is wanted, if that is in the cache.
func (r *Release) UseFetched(wanted manifest.Remote) {
	r.Remote.Wanted = wanted
	if r.Path == "" && wanted.Kind == manifest.RemoteChart {
		r.Path = r.Loader.Cache.Find(wanted).Path
	}
}

// ValuesInChart returns a values file that the release's chart holds itself, by its path there.
func (r Release) ValuesInChart(name string) (layer Layer, found bool) {
	loaded := r.Loader.Load(r.Path)
	if loaded.top == nil {
		return Layer{}, true // Rendering reports why the chart cannot be read.
	}
	name = path.Join(loaded.top.Folder, name)
	data, found := loaded.contents[name]
	return FileLayer(r.Loader.Tree, name, data), found
}

// NotInChart is the finding that a field names a values file which the fetched chart does not hold. effect says what the deployer does then.
func NotInChart(at manifest.Path, written, effect string) manifest.Finding {
	return manifest.Finding{
		Rule: deploy.RuleMissingPath, Path: at, Message: fmt.Sprintf("`%s` is not in the chart, so %s", written, effect),
		Remedy: "Correct the name. The path counts from the top of the chart, and not from this repository.",
	}
}

// fetchedDependency returns the real path of a dependency in the cache, or else what would have to be fetched.
// Like `helm dependency build`, it takes the version from the chart's lock file.
func (r *reader) fetchedDependency(of *worker.Chart, entry *chart.Dependency) (location string, wanted manifest.Remote) {
	if parts := gitRepository.FindStringSubmatch(entry.Repository); parts != nil {
		query, _ := url.ParseQuery(parts[3]) // It keeps those that it can read.
		place := r.LocateFetched(manifest.Remote{Kind: manifest.RemoteGit, URL: parts[1], Ref: query.Get("ref")}, parts[2])
		for _, folder := range []string{filepath.Join(place.Path, path.Base(entry.Name)), place.Path} {
			if place.Found() && r.nameOfChartIn(folder) == entry.Name {
				return folder, manifest.Remote{}
			}
		}
		return "", place.Remote
	}
	if entry.Repository != "" {
		wanted = Published(entry.Repository, entry.Name, lockedVersion(of, entry))
	}
	return r.Cache.Find(wanted).Path, wanted
}

func (r *reader) nameOfChartIn(folder string) string {
	data, _ := r.Tree.Read(filepath.Join(folder, ChartFile)) // Without one it has no name.
	return metadataOf(&worker.Chart{Files: []worker.File{{Name: ChartFile, Data: data}}}).Name
}

// gitRepository matches the addresses of the plugin helm-git: a repository, a folder in it, and a query.
var gitRepository = regexp.MustCompile(`^git\+((?:https?|ssh)://[^/]+/[^@?]+)@?([^?]*)\??(.*)$`)

func lockedVersion(of *worker.Chart, entry *chart.Dependency) string {
	var lock chart.Lock
	for _, file := range of.Files {
		if file.Name == "Chart.lock" || file.Name == "requirements.lock" {
			_ = yaml.Unmarshal(file.Data, &lock) // Without a lock, the range holds.
		}
	}
	for _, locked := range lock.Dependencies {
		if locked != nil && locked.Name == entry.Name && locked.Repository == entry.Repository && chartutil.IsCompatibleRange(entry.Version, locked.Version) {
			return locked.Version
		}
	}
	return entry.Version
}

// askerOf says where a file of the chart is asked for, if it was fetched.
func (j *rendering) askerOf(file string) *manifest.Fetched {
	if !j.Loader.Cache.Holds(file) {
		return nil
	}
	for _, each := range j.chart.fetched {
		if source.Within(file, j.Loader.Tree.Name(each.path)) && !j.Loader.Cache.Holds(each.of.Folder) {
			return each.asker()
		}
	}
	if j.Remote.At == nil && j.Remote.Location.File == "" {
		return &manifest.Fetched{Location: manifest.Location{File: j.Loader.Tree.Name(j.chart.anchor)}}
	}
	return &manifest.Fetched{At: j.Remote.At, Location: j.Remote.Location}
}

func (c *Chart) locateDependency(entry dependency, steps ...any) manifest.Location {
	field := manifest.Path{"dependencies", entry.index}.Child(steps...)
	location, found := c.locate(path.Join(entry.of.Folder, "requirements.yaml"), field)
	if !found {
		location, _ = c.locate(path.Join(entry.of.Folder, ChartFile), field)
	}
	return location
}
