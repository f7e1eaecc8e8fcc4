package fetch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry"
	oras "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	chartLayer      = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
	longestManifest = 4 << 20
)

// layer is the layer of an OCI manifest that a remote asks for. It has not been downloaded yet.
type layer struct {
	ocispec.Descriptor
	repository *oras.Repository
	version    string
}

func (l layer) download(ctx context.Context) ([]byte, error) {
	data, err := content.FetchAll(ctx, l.repository, l.Descriptor)
	if errors.Is(err, content.ErrMismatchedDigest) {
		return nil, fmt.Errorf("its content does not have the digest %s that its manifest gives", l.Digest)
	}
	return data, explainRefusal(err)
}

func (f *fetcher) registryChart(ctx context.Context, remote manifest.Remote) (cache.Entry, error) {
	found, err := f.findLayer(ctx, remote)
	if err != nil {
		return cache.Entry{}, explainRefusal(err)
	}
	name := path.Base(found.repository.Reference.Repository) + ".tgz"
	entry, isStored := f.Cache.StoredFile(name, found.Digest.Encoded())
	if !isStored {
		var data []byte
		if data, err = found.download(ctx); err == nil {
			entry, err = f.storeChart(name, data)
		}
	}
	entry.Version = found.version
	return entry, err
}

func (f *fetcher) artifact(ctx context.Context, remote manifest.Remote) (cache.Entry, error) {
	found, err := f.findLayer(ctx, remote)
	if err != nil {
		return cache.Entry{}, explainRefusal(err)
	}
	folder, err := f.Cache.StoreFolder(found.Digest.String(), func(into *cache.Folder) error {
		data, err := found.download(ctx)
		if err != nil {
			return err
		}
		return unpack(data, into, func(name string) string {
			// Argo CD takes a chart that it is given as an artifact to lie at the top.
			if _, below, nested := strings.Cut(name, "/"); nested && found.MediaType == chartLayer {
				return below
			}
			return name
		})
	})
	return cache.Entry{Path: folder, Version: found.version}, err
}

// repository returns a client for an oci:// address, which may end in a tag or digest.
func (f *fetcher) repository(address string) (*oras.Repository, error) {
	target, err := url.Parse(f.Mirrors.Apply(address))
	if err != nil {
		return nil, errors.New("it is not a valid address")
	}
	repository, err := oras.NewRepository(target.Host + strings.TrimSuffix(target.Path, "/"))
	if err != nil {
		return nil, err
	}
	repository.PlainHTTP = target.Scheme == "http" || target.Scheme == "oci" && web.IsLoopback(target)
	repository.Client = mirroredRegistry{f.Mirrors, f.logins.registries}
	return repository, nil
}

// mirroredRegistry applies the mirrors of https:// addresses before a login is chosen, so that a mirror gets its own login.
type mirroredRegistry struct {
	mirrors web.Mirrors
	client  *auth.Client
}

func (m mirroredRegistry) Do(request *http.Request) (*http.Response, error) {
	target, err := url.Parse(m.mirrors.Apply(request.URL.String()))
	if err != nil {
		return nil, errors.New("with its mirror it is not a valid address")
	}
	request = request.Clone(request.Context())
	request.URL, request.Host = target, target.Host
	return m.client.Do(request)
}

func (f *fetcher) findLayer(ctx context.Context, remote manifest.Remote) (found layer, err error) {
	if found.repository, err = f.repository(remote.URL); err != nil {
		return found, err
	}
	remote.Ref = cmp.Or(remote.Ref, found.repository.Reference.Reference)
	// A registry that cannot list its tags still gives one by name.
	if _, err := semver.StrictNewVersion(strings.TrimPrefix(remote.Range, "v")); err == nil || remote.Ref != "" {
		found.version = cmp.Or(remote.Ref, remote.Range)
		if found.Descriptor, err = layerAt(ctx, found.repository, found.version, remote.Layer); !errors.Is(err, errdef.ErrNotFound) {
			return found, err
		}
	}
	tags, err := registry.Tags(ctx, found.repository)
	if err != nil {
		return found, err
	}
	holder := manifest.Remote{URL: remote.URL}.String()
	if remote.Ref != "" && !slices.Contains(tags, remote.Ref) {
		return found, absent(fmt.Sprintf("%s has no tag or digest `%s`", holder, remote.Ref))
	}
	for i, tag := range tags {
		tags[i] = strings.ReplaceAll(tag, "_", "+")
	}
	if remote.Ref == "" {
		if found.version, err = choose(remote, tags, holder); err != nil {
			return found, err
		}
	}
	found.Descriptor, err = layerAt(ctx, found.repository, found.version, remote.Layer)
	return found, err
}

// layerAt returns the layer of a media type, or else the chart, or else the first. A tag has _ where a version has +.
func layerAt(ctx context.Context, repository *oras.Repository, reference, mediaType string) (none ocispec.Descriptor, err error) {
	described, body, err := repository.FetchReference(ctx, strings.ReplaceAll(reference, "+", "_"))
	if err != nil {
		return none, err
	}
	defer func() { _ = body.Close() }()
	if described.Size > longestManifest {
		return none, fmt.Errorf("its manifest is larger than the limit of %d MiB", longestManifest>>20)
	}
	data, err := content.ReadAll(body, described)
	if err != nil {
		return none, fmt.Errorf("its manifest: %w", err)
	}
	var listed ocispec.Manifest
	if err := json.Unmarshal(data, &listed); err != nil || len(listed.Layers) == 0 {
		return none, errors.New("its manifest lists no layers")
	}
	i := slices.IndexFunc(listed.Layers, func(each ocispec.Descriptor) bool { return each.MediaType == cmp.Or(mediaType, chartLayer) })
	if i < 0 && mediaType != "" {
		return none, fmt.Errorf("it has no layer of the type %s", mediaType)
	}
	return listed.Layers[max(i, 0)], listed.Layers[max(i, 0)].Digest.Validate()
}

// explainRefusal words a registry's answer without the URL, which may hold a token.
func explainRefusal(err error) error {
	const advice = "; if it is private, run `helm registry login` or `docker login` for its host"
	refusal, isRefusal := errors.AsType[*errcode.ErrorResponse](err)
	switch {
	case errors.Is(err, auth.ErrBasicCredentialNotFound):
		return errors.New("the registry asks for a login" + advice)
	case !isRefusal:
		return err
	case refusal.StatusCode == http.StatusUnauthorized || refusal.StatusCode == http.StatusForbidden:
		return fmt.Errorf("%w%s", web.StatusError(refusal.StatusCode), advice)
	}
	return web.StatusError(refusal.StatusCode)
}
