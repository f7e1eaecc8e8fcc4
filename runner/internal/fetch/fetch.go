// Package fetch downloads what a repository deploys but does not hold, into the cache.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// DefaultCatalog is the public catalogue of the schemas of custom resources.
const DefaultCatalog = "https://raw.githubusercontent.com/datreeio/CRDs-catalog/main"

const (
	atOnce        = 8
	mostRounds    = 25
	longestRemote = 5 * time.Minute
)

// Options are those of one run.
type Options struct {
	Cache   *cache.Cache
	Mirrors web.Mirrors
	Catalog string
	// Update downloads again what the cache already has. An entry is kept if its host cannot be reached.
	Update bool
	// Survey reads the repository with what the cache has now, and returns what it lacks.
	Survey func(ctx context.Context) ([]manifest.Remote, error)
	// Done is told of each remote as it ends, one at a time.
	Done func(outcome Outcome, done, total int)
}

// Outcome is what came of one remote.
type Outcome struct {
	Remote manifest.Remote
	Entry  cache.Entry
	// Err says why it was not fetched. A kind that the catalogue lacks is no error.
	Err error
}

// absent is the error of a host that has answered, and has no such version, revision or path.
type absent string

func (a absent) Error() string { return string(a) }

type fetcher struct {
	Options
	client *http.Client
	logins *logins
	// shared holds a function for each index and checkout, which several remotes may need.
	shared sync.Map
}

// Run fetches what the repository lacks, and then what that lacks, until nothing new turns up. An error means that it could not go on.
func Run(ctx context.Context, options Options) (outcomes []Outcome, err error) {
	if err := options.Cache.Prepare(); err != nil {
		return nil, err
	}
	f := &fetcher{Options: options, client: web.NewClient(options.Mirrors)}
	f.logins = newLogins(f.client)
	defer f.client.CloseIdleConnections()
	tried := map[manifest.Remote]bool{}
	options.Cache.Hides = func(remote manifest.Remote) bool { return options.Update && !tried[remote] }
	defer func() { options.Cache.Hides = nil }()
	for round := 1; ; round++ {
		lacking, err := options.Survey(ctx)
		if err != nil {
			return outcomes, err
		}
		due, isLast := f.due(lacking, tried)
		if round > mostRounds {
			for _, remote := range due {
				outcomes = append(outcomes, Outcome{Remote: remote, Err: fmt.Errorf("it lies past the limit of %d remotes that lead one to another", mostRounds)})
				f.Done(outcomes[len(outcomes)-1], len(outcomes), len(outcomes))
			}
			return outcomes, nil
		}
		outcomes = f.fetchAll(ctx, due, outcomes)
		for _, remote := range due {
			tried[remote] = true
		}
		if isLast || ctx.Err() != nil {
			return outcomes, ctx.Err()
		}
	}
}

// due picks what to fetch next. Schemas come last, since a chart may bring the real CRD, and they lead to nothing further.
func (f *fetcher) due(lacking []manifest.Remote, tried map[manifest.Remote]bool) (due []manifest.Remote, isLast bool) {
	var schemas []manifest.Remote
	for _, remote := range lacking {
		switch {
		case tried[remote] || slices.Contains(due, remote) || slices.Contains(schemas, remote):
		case remote.Kind != manifest.RemoteSchema:
			due = append(due, remote)
		case f.Cache.Find(remote).Catalog != f.catalogName():
			schemas = append(schemas, remote)
		}
	}
	if len(due) > 0 {
		return due, false
	}
	return schemas, true
}

func (f *fetcher) fetchAll(ctx context.Context, remotes []manifest.Remote, outcomes []Outcome) []Outcome {
	var group errgroup.Group
	var telling sync.Mutex
	total := len(outcomes) + len(remotes)
	group.SetLimit(atOnce)
	for _, remote := range remotes {
		group.Go(func() error {
			outcome := f.fetch(ctx, remote)
			telling.Lock()
			defer telling.Unlock()
			if ctx.Err() == nil {
				outcomes = append(outcomes, outcome)
				f.Done(outcome, len(outcomes), total)
			}
			return nil
		})
	}
	_ = group.Wait() // Each failure is in its outcome.
	return outcomes
}

func (f *fetcher) fetch(ctx context.Context, remote manifest.Remote) Outcome {
	ctx, cancel := context.WithTimeoutCause(ctx, longestRemote, fmt.Errorf("it took longer than the limit of %s", longestRemote))
	defer cancel()
	entry, err := f.download(ctx, remote)
	if why, isAbsent := errors.AsType[absent](err); isAbsent {
		entry = cache.Entry{Absent: string(why)}
	} else if err != nil {
		return Outcome{Remote: remote, Err: web.Cause(err)}
	}
	return Outcome{Remote: remote, Entry: entry, Err: errors.Join(err, f.Cache.Record(remote, entry))}
}

func (f *fetcher) download(ctx context.Context, remote manifest.Remote) (cache.Entry, error) {
	switch remote.Kind {
	case manifest.RemoteChart:
		return f.chart(ctx, remote)
	case manifest.RemoteGit:
		return f.checkout(ctx, remote)
	case manifest.RemoteArtifact:
		return f.artifact(ctx, remote)
	case manifest.RemoteBase:
		return f.base(ctx, remote.URL)
	case manifest.RemoteSchema:
		return f.schema(ctx, remote.Name)
	default:
		return f.file(ctx, remote.URL)
	}
}

// get asks once more for a body that breaks off, which the client cannot do once it has begun.
func (f *fetcher) get(ctx context.Context, address string, login *url.Userinfo) ([]byte, error) {
	data, err := web.Get(ctx, f.client, f.Mirrors.Apply(address), login)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return web.Get(ctx, f.client, f.Mirrors.Apply(address), login)
	}
	return data, err
}

func (f *fetcher) file(ctx context.Context, address string) (cache.Entry, error) {
	data, err := f.get(ctx, address, nil)
	if err != nil {
		return cache.Entry{}, err
	}
	withoutQuery, _, _ := strings.Cut(address, "?")
	return f.Cache.StoreFile(path.Base(withoutQuery), data)
}

func (f *fetcher) schema(ctx context.Context, name string) (cache.Entry, error) {
	entry, err := f.file(ctx, strings.TrimSuffix(f.Catalog, "/")+"/"+name)
	if errors.Is(err, web.StatusError(http.StatusNotFound)) {
		entry, err = cache.Entry{Absent: "the catalogue has no such kind"}, nil
	}
	entry.Catalog = f.catalogName()
	return entry, err
}

// once does the work for a key once in a run, however many remotes need it.
func once[Result any](f *fetcher, key any, work func() (Result, error)) (Result, error) {
	do, _ := f.shared.LoadOrStore(key, sync.OnceValues(work))
	return do.(func() (Result, error))()
}

// catalogName is the catalogue's address without any login, since it is written into cache entries.
func (f *fetcher) catalogName() string {
	return manifest.Remote{URL: f.Catalog}.String()
}
