package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"
	"helm.sh/helm/v4/pkg/chart/loader/archive"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// index is as much of a Helm repository's index.yaml as is needed. Helm's own type would link its Kubernetes client.
type index struct {
	Entries map[string][]indexEntry
}

type indexEntry struct {
	Version, Digest string
	URLs            []string
}

func (f *fetcher) chart(ctx context.Context, remote manifest.Remote) (cache.Entry, error) {
	switch {
	case strings.HasPrefix(remote.URL, "oci://"):
		return f.registryChart(ctx, remote)
	case remote.Name == "":
		data, err := f.get(ctx, remote.URL, f.logins.ofRepository(f.Mirrors.Apply(remote.URL)))
		if err != nil {
			return cache.Entry{}, err
		}
		return f.storeChart("chart.tgz", data)
	default:
		return f.repositoryChart(ctx, remote)
	}
}

func (f *fetcher) repositoryChart(ctx context.Context, remote manifest.Remote) (entry cache.Entry, err error) {
	repository, err := url.Parse(remote.URL)
	if err != nil {
		return entry, errors.New("its repository is not a valid URL")
	}
	indexURL := repository.JoinPath("index.yaml")
	login := f.logins.ofRepository(f.Mirrors.Apply(indexURL.String()))
	listed, err := once(f, indexURL.String(), func() (index, error) { return f.index(ctx, indexURL.String(), login) })
	if err != nil {
		return entry, fmt.Errorf("its repository's index.yaml: %w", err)
	}
	chosen, err := listed.find(remote)
	if err != nil {
		return entry, err
	}
	name, digest := remote.Name+"-"+chosen.Version+".tgz", strings.ToLower(strings.TrimPrefix(chosen.Digest, "sha256:"))
	if entry, found := f.Cache.StoredFile(name, digest); found {
		entry.Version = chosen.Version
		return entry, nil
	}
	address, err := indexURL.Parse(chosen.URLs[0])
	if err != nil {
		return entry, errors.New("the index gives no valid URL for it")
	}
	if !web.SameHost(f.Mirrors.Apply(address.String()), f.Mirrors.Apply(indexURL.String())) {
		login = nil
	}
	if address.Scheme == "oci" {
		return f.registryChart(ctx, manifest.Remote{URL: address.String(), Range: chosen.Version})
	}
	data, err := f.get(ctx, address.String(), login)
	if err != nil {
		return entry, fmt.Errorf("%s: %w", path.Base(address.Path), err)
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(data)); digest != "" && got != digest {
		return entry, fmt.Errorf("its digest is %s, but the index says %s", got, digest)
	}
	entry, err = f.storeChart(name, data)
	entry.Version = chosen.Version
	return entry, err
}

func (f *fetcher) index(ctx context.Context, address string, login *url.Userinfo) (listed index, err error) {
	data, err := f.get(ctx, address, login)
	if err == nil && (yaml.Unmarshal(data, &listed) != nil || listed.Entries == nil) {
		err = errors.New("it is no index of charts")
	}
	return listed, err
}

func (i index) find(remote manifest.Remote) (indexEntry, error) {
	var versions []string
	entries := slices.DeleteFunc(slices.Clone(i.Entries[remote.Name]), func(entry indexEntry) bool { return len(entry.URLs) == 0 })
	for _, entry := range entries {
		versions = append(versions, entry.Version)
	}
	if repository := (manifest.Remote{URL: remote.URL}); len(entries) == 0 {
		return indexEntry{}, absent(fmt.Sprintf("%s has no chart `%s`%s", repository, remote.Name, suggest.DidYouMean(remote.Name, slices.Collect(maps.Keys(i.Entries)))))
	}
	version, err := choose(remote, versions, "the chart "+manifest.Remote{URL: remote.URL, Name: remote.Name}.String())
	if err != nil {
		return indexEntry{}, err
	}
	return entries[slices.Index(versions, version)], nil
}

// storeChart keeps an archive as it is, once it is known to hold a chart.
func (f *fetcher) storeChart(name string, data []byte) (cache.Entry, error) {
	if err := checkArchive(data, archive.MaxDecompressedChartSize); err != nil {
		return cache.Entry{}, err
	}
	files, err := archive.LoadArchiveFiles(bytes.NewReader(data))
	if err != nil {
		return cache.Entry{}, fmt.Errorf("it is no packaged chart: %w", err)
	}
	if !slices.ContainsFunc(files, func(file *archive.BufferedFile) bool { return file.Name == "Chart.yaml" }) {
		return cache.Entry{}, errors.New("it is no packaged chart: it has no Chart.yaml")
	}
	return f.Cache.StoreFile(name, data)
}
