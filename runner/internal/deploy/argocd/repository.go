package argocd

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// pinned matches what is no branch: a commit, a version, a range of versions, or a ref of another sort.
var pinned = regexp.MustCompile(`^([0-9a-f]{7,40}|([\w.-]+[-/@])?v?\d+\.\d+\.\d+([-+][\w.-]+)?|v?\d+(\.(\d+|[xX]))+|v\d+|refs/.*)$|[*<>=~^]`)

// addressOf returns the address of a path in a repository. It is inexact at a tag or commit, whose files may not be the checkout's.
func (d *Deployer) addressOf(site deploy.Site, url, revision, inRepository string) deploy.Address {
	if revision = strings.TrimPrefix(revision, "refs/heads/"); revision == "HEAD" {
		revision = ""
	}
	git := d.Tree.Git(filepath.Dir(site.Root().File))
	isPinned := revision != "" && revision != git.Branch && (pinned.MatchString(revision) || git.HasTag(revision))
	return deploy.Address{URL: url, Revision: revision, Path: inRepository, Inexact: isPinned || strings.HasPrefix(url, "oci://")}
}

// locate finds an address in this repository or in the cache. The checkout cannot stand for a tag or commit,
// so its folder at that path is only returned in mayUse, to keep it from being called undeployed.
func (d *Deployer) locate(site deploy.Site, address deploy.Address) (place deploy.Place, mayUse []string) {
	place = d.Locate(site.Root().File, address, func() []*deploy.Peers { return d.peers(site) })
	switch {
	case place.Found() && d.Ignores(place.Path):
		return deploy.Place{}, nil
	case place.Found() && address.Inexact:
		return d.LocateFetched(remoteOf(address), address.Path), []string{place.Path}
	case place.Top == "":
		return d.LocateFetched(remoteOf(address), address.Path), nil
	}
	return place, nil
}

var versionRange = regexp.MustCompile(`[*<>=~^]|\.[xX]$|^v?\d+(\.\d+)?$`)

// remoteOf returns what has to be fetched for an address. A revision is a range only where no branch or tag has its name.
func remoteOf(address deploy.Address) manifest.Remote {
	remote := manifest.Remote{Kind: manifest.RemoteGit, URL: address.URL, Ref: address.Revision}
	if versionRange.MatchString(address.Revision) {
		remote.Range = address.Revision
	}
	if strings.HasPrefix(address.URL, "oci://") {
		remote.Kind = manifest.RemoteArtifact
		if remote.Range != "" {
			remote.Ref = ""
		}
	}
	return remote
}

// peers has the addresses in a site's cluster, and those in the whole repository, which depend on nothing but the root's checkout.
func (d *Deployer) peers(site deploy.Site) []*deploy.Peers {
	list := func(objects []*manifest.Object) []deploy.Address { return d.addresses(site, objects) }
	return []*deploy.Peers{
		site.PeersInCluster(func() []deploy.Address {
			return list(slices.Concat(site.All(site.Cluster(), group, "Application"), site.All(site.Cluster(), group, "ApplicationSet")))
		}),
		site.PeersAround(d.Tree.Git(filepath.Dir(site.Root().File)).Root, list),
	}
}

// addresses lists all that the Applications and ApplicationSets among objects ask of git.
func (d *Deployer) addresses(site deploy.Site, objects []*manifest.Object) (addresses []deploy.Address) {
	add := func(holder any, revision, inRepository string) {
		addresses = append(addresses, d.addressOf(site, manifest.Text(holder, "repoURL"), manifest.Text(holder, revision), staticPart(inRepository)))
	}
	addSources := func(spec any) {
		var sources []any
		for _, at := range sourcePaths(spec) {
			sources = append(sources, at.Lookup(spec))
		}
		for _, source := range sources {
			if manifest.Text(source, "chart") == "" {
				add(source, "targetRevision", manifest.Text(source, "path"))
			}
			for _, file := range manifest.Texts(source, "helm", "valueFiles") {
				ref, rest, _ := strings.Cut(file, "/")
				if i := slices.IndexFunc(sources, func(other any) bool { return "$"+manifest.Text(other, "ref") == ref }); i >= 0 {
					add(sources[i], "targetRevision", rest)
				}
			}
		}
	}
	var addGenerators func(generators []any)
	addGenerators = func(generators []any) {
		for _, generator := range generators {
			git := manifest.Map(generator, "git")
			for _, item := range slices.Concat(manifest.List(git, "directories"), manifest.List(git, "files")) {
				add(git, "revision", manifest.Text(item, "path"))
			}
			addGenerators(slices.Concat(manifest.List(generator, "matrix", "generators"), manifest.List(generator, "merge", "generators")))
		}
	}
	for _, object := range objects {
		if object.Is(group, "Application") {
			addSources(object.Value["spec"])
		} else if object.Is(group, "ApplicationSet") {
			addSources(manifest.Map(object.Value, "spec", "template", "spec"))
			addGenerators(manifest.List(object.Value, "spec", "generators"))
		}
	}
	return addresses
}

// staticPart cuts a path before its first step that is a pattern or a template.
func staticPart(pattern string) string {
	if i := strings.IndexAny(pattern, "*?[{$"); i >= 0 {
		return path.Dir(pattern[:i] + "x")
	}
	return cmp.Or(pattern, ".")
}

// sourcePaths leads from the spec of an Application to each source that counts.
func sourcePaths(spec any) (paths []manifest.Path) {
	for i := range manifest.List(spec, "sources") {
		paths = append(paths, manifest.Path{"sources", i})
	}
	for _, single := range []manifest.Path{{"sourceHydrator", "drySource"}, {"source"}} {
		if len(paths) == 0 && single.Lookup(spec) != nil {
			paths = append(paths, single)
		}
	}
	return paths
}
