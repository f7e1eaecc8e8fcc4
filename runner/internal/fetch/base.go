package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// base fetches what a kustomization lists by URL. As for kustomize, that is a file if it can be read as one, and otherwise a folder of a git repository.
func (f *fetcher) base(ctx context.Context, address string) (cache.Entry, error) {
	repository, folder, isSurelyGit := splitBase(address)
	var asFile error
	if !isSurelyGit {
		entry, err := f.file(ctx, address)
		if err == nil || repository.IsZero() || hasManifestExtension(folder) {
			return entry, err
		}
		asFile = err
	}
	if repository.IsZero() || !filepath.IsLocal(cmp.Or(folder, ".")) {
		return cache.Entry{}, errors.New("it is no address of a file or of a folder in a git repository")
	}
	entry, err := f.checkout(ctx, repository)
	if err != nil && asFile != nil {
		return entry, fmt.Errorf("as a file, %w; as a git repository, %w", asFile, err)
	} else if err != nil {
		return entry, err
	}
	top := entry.Path
	entry.Path = filepath.Join(top, folder)
	if _, err := os.Stat(entry.Path); err == nil {
		return entry, nil
	}
	if _, err := os.Stat(filepath.Join(top, ".gitmodules")); err == nil {
		return entry, fmt.Errorf("`%s` is not in the repository itself, and submodules are not fetched", folder)
	}
	return entry, absent(fmt.Sprintf("%s has no folder `%s`", repository, folder))
}

func hasManifestExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

// splitBase reads an address as kustomize does, whose own parser is internal.
func splitBase(address string) (repository manifest.Remote, folder string, isSurelyGit bool) {
	address, query, _ := strings.Cut(address, "?")
	parameters, _ := url.ParseQuery(query) // It keeps those that it can read.
	parts := regexp.MustCompile(`(?i)^(git::)?((?:https?|ssh)://[^/]+/|[a-z][a-z0-9-]*@[^:/]+[:/]|github\.com[:/])(.+)$`).FindStringSubmatch(address)
	if parts == nil {
		return repository, "", !strings.HasPrefix(address, "http")
	}
	host, rest := parts[2], parts[3]
	isSurelyGit = parts[1] != "" || !strings.HasPrefix(strings.ToLower(host), "http")
	if strings.HasPrefix(strings.ToLower(host), "github.com") {
		host = "https://github.com/"
	}
	// The repository ends after Azure's _git/NAME, at //, after .git, or else after two steps, which any address of a file has too.
	const twoSteps = `^([^/]+/[^/]+)(.*)$`
	for _, pattern := range []string{`^(.*?_git/[^/]+)(.*)$`, `^(.*?)//(.*)$`, `^(.*?\.git)(/.*|)$`, twoSteps} {
		if split := regexp.MustCompile(pattern).FindStringSubmatch(rest); split != nil {
			repository = manifest.Remote{Kind: manifest.RemoteGit, URL: host + split[1], Ref: cmp.Or(parameters.Get("ref"), parameters.Get("version"))}
			looksLikeGit := !hasManifestExtension(rest) && (pattern != twoSteps || repository.Ref != "")
			return repository, strings.Trim(split[2], "/"), isSurelyGit || looksLikeGit
		}
	}
	return repository, "", isSurelyGit
}
