package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"
	"github.com/go-git/go-git/v5/plumbing/transport"
	githttp "github.com/go-git/go-git/v5/plumbing/transport/http"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// checkout fetches the files of one revision, without its history.
func (f *fetcher) checkout(ctx context.Context, remote manifest.Remote) (cache.Entry, error) {
	return once(f, remote, func() (cache.Entry, error) {
		server, err := f.connect(ctx, remote.URL)
		if err != nil {
			return cache.Entry{}, err
		}
		commit, err := server.resolve(remote)
		if err != nil {
			return cache.Entry{}, err
		}
		folder, err := f.Cache.StoreFolder(commit, func(into *cache.Folder) error {
			objects, err := server.download(ctx, commit)
			if err != nil {
				return err
			}
			return objects.write(commit, into)
		})
		return cache.Entry{Path: folder, Version: commit[:min(len(commit), 12)]}, err
	})
}

// overHTTPS turns a repository's SSH address into its usual HTTPS one, since no SSH key is ever used.
func overHTTPS(address string) string {
	bySSH := regexp.MustCompile(`^(?:(?:ssh|git)://(?:[^@/]*@)?([^:/]+)(?::\d+)?[:/]|[\w.-]+@([^:/]+)[:/])/*`)
	return bySSH.ReplaceAllString(address, "https://$1$2/")
}

// gitServer is a connection to a repository, with the branches and tags that it advertised.
type gitServer struct {
	session transport.UploadPackSession
	refs    *packp.AdvRefs
}

func (f *fetcher) connect(ctx context.Context, address string) (server gitServer, err error) {
	endpoint, err := transport.NewEndpoint(strings.TrimSuffix(f.Mirrors.Apply(overHTTPS(f.Mirrors.Apply(address))), "/"))
	if err != nil || endpoint.Protocol != "https" && endpoint.Protocol != "http" {
		return server, errors.New("it is no https or SSH address of a repository")
	}
	if server.session, err = githttp.NewClient(f.client).NewUploadPackSession(endpoint, nil); err == nil {
		server.refs, err = server.session.AdvertisedReferencesContext(ctx)
	}
	return server, explainGit(err)
}

// explainGit leaves out the page that go-git quotes, and the URL.
func explainGit(err error) error {
	for _, known := range []error{transport.ErrAuthenticationRequired, transport.ErrAuthorizationFailed, transport.ErrRepositoryNotFound} {
		if errors.Is(err, known) {
			return fmt.Errorf("%w; a private one needs a --mirror with a login", known)
		}
	}
	if unexpected, ok := errors.AsType[*plumbing.UnexpectedError](err); ok {
		if answer, ok := errors.AsType[*githttp.Err](unexpected.Err); ok {
			return web.StatusError(answer.StatusCode())
		}
		return unexpected.Err
	}
	return err
}

// resolve returns the hash of the commit, or the start of it if the remote gives no more.
func (s gitServer) resolve(remote manifest.Remote) (string, error) {
	holder := manifest.Remote{URL: remote.URL}.String()
	for _, name := range []string{remote.Ref, "refs/tags/" + remote.Ref, "refs/heads/" + remote.Ref} {
		if hash, found := s.refs.References[name]; found {
			return cmp.Or(s.refs.Peeled[name], hash).String(), nil
		}
	}
	switch {
	case remote.Range != "":
		var tags []string
		for _, name := range slices.Sorted(maps.Keys(s.refs.References)) {
			if tag, isTag := strings.CutPrefix(name, "refs/tags/"); isTag {
				tags = append(tags, tag)
			}
		}
		tag, err := choose(remote, tags, holder)
		if err != nil {
			return "", err
		}
		return s.resolve(manifest.Remote{Ref: "refs/tags/" + tag})
	case cmp.Or(remote.Ref, "HEAD") == "HEAD":
		if s.refs.Head == nil {
			return "", errors.New("it has no default branch")
		}
		return s.refs.Head.String(), nil
	case regexp.MustCompile(`^[0-9a-fA-F]{7,40}$`).MatchString(remote.Ref):
		return strings.ToLower(remote.Ref), nil
	}
	return "", absent(fmt.Sprintf("%s has no branch or tag `%s`", holder, remote.Ref))
}

// download gets one commit if the server gives that by its hash, and otherwise the history of all branches and tags.
func (s gitServer) download(ctx context.Context, commit string) (*gitObjects, error) {
	var tips []plumbing.Hash
	for name, hash := range s.refs.References {
		if plumbing.IsHash(commit) && cmp.Or(s.refs.Peeled[name], hash).String() == commit {
			return s.pack(ctx, true, hash)
		}
		if strings.HasPrefix(name, "refs/heads/") || strings.HasPrefix(name, "refs/tags/") {
			tips = append(tips, hash)
		}
	}
	if plumbing.IsHash(commit) {
		if objects, err := s.pack(ctx, true, plumbing.NewHash(commit)); err == nil {
			return objects, nil
		}
	}
	return s.pack(ctx, false, tips...)
}

func (s gitServer) pack(ctx context.Context, shallow bool, wanted ...plumbing.Hash) (*gitObjects, error) {
	request := packp.NewUploadPackRequestFromCapabilities(s.refs.Capabilities)
	request.Wants = wanted
	request.Capabilities.Delete(capability.Sideband)
	request.Capabilities.Delete(capability.Sideband64k)
	if shallow && s.refs.Capabilities.Supports(capability.Shallow) {
		request.Depth = packp.DepthCommits(1)
		_ = request.Capabilities.Set(capability.Shallow) // It fails only for wrong arguments.
	}
	response, err := s.session.UploadPack(ctx, request)
	if err != nil {
		return nil, explainGit(err)
	}
	defer func() { _ = response.Close() }()
	objects := newGitObjects()
	return objects, packfile.UpdateObjectStorage(objects, response)
}
