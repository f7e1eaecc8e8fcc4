package flux

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// BootstrapName is the name that `flux bootstrap` gives to its namespace, its folder, and the repository that it runs from.
const BootstrapName = "flux-system"

// sourceRef names one of Flux's sources.
type sourceRef struct{ kind, namespace, name string }

func sourceAt(owner *manifest.Object, steps ...any) sourceRef {
	written := manifest.Path(steps).Lookup(owner.Value)
	return sourceRef{manifest.Text(written, "kind"), cmp.Or(manifest.Text(written, "namespace"), owner.Namespace), manifest.Text(written, "name")}
}

func (r sourceRef) String() string {
	return r.kind + " " + r.namespace + "/" + r.name
}

func (r sourceRef) find(site deploy.Site) *manifest.Object {
	if r.kind == "" || r.name == "" {
		return nil // Find would take any.
	}
	return site.Find(sourceGroup, r.kind, r.namespace, r.name)
}

// address returns the address of a path in the source. It is inexact unless the source is a branch of a git repository.
func (r sourceRef) address(site deploy.Site, inSource string) deploy.Address {
	address := deploy.Address{Source: r.String(), Path: inSource, Inexact: r.kind != "GitRepository"}
	address.Own = !address.Inexact && r.name == BootstrapName
	found := r.find(site)
	if found == nil || address.Inexact || deploy.HasVariable(found.Text("spec", "url")) {
		return address
	}
	ref := manifest.Map(found.Value, "spec", "ref")
	branch, isBranch := strings.CutPrefix(cmp.Or(manifest.Text(ref, "name"), "refs/heads/"+manifest.Text(ref, "branch")), "refs/heads/")
	pinned := cmp.Or(manifest.Text(ref, "commit"), manifest.Text(ref, "semver"), manifest.Text(ref, "tag"))
	address.URL, address.Source, address.Revision = found.Text("spec", "url"), "", cmp.Or(pinned, branch)
	address.Inexact = pinned != "" || !isBranch || slices.ContainsFunc(manifest.List(found.Value, "spec", "include"), func(include any) bool {
		return source.Within(path.Clean("/"+inSource), path.Clean("/"+cmp.Or(manifest.Text(include, "toPath"), manifest.Text(include, "repository", "name"))))
	})
	return address
}

// describe names something in a source, by the source's address if that is known.
func (r sourceRef) describe(site deploy.Site, inSource string) string {
	address := r.address(site, inSource)
	if found := r.find(site); found != nil && found.Text("spec", "url") != "" {
		address.URL, address.Source = found.Text("spec", "url"), ""
	}
	return address.String()
}

// locate finds a path of a source in this repository.
func (d *Deployer) locate(site deploy.Site, reference sourceRef, inSource string) deploy.Place {
	if reference.kind == "ExternalArtifact" {
		if inSource = beforeCopy(site, reference.name, path.Clean("/"+inSource)); inSource == "" {
			return deploy.Place{}
		}
	}
	place := d.Locate(site.Root().File, reference.address(site, inSource), func() []*deploy.Peers {
		return []*deploy.Peers{site.PeersInCluster(func() []deploy.Address { return addresses(site) })}
	})
	if place.Found() && d.Ignores(cmp.Or(kustomize.FileIn(d.Tree, place.Path), place.Path)) {
		return deploy.Place{}
	}
	if place.Top == "" {
		return d.LocateFetched(remoteOf(reference.find(site), manifest.RemoteArtifact), inSource)
	}
	return place
}

// addresses lists all that the Kustomizations and HelmReleases around a site ask of git.
func addresses(site deploy.Site) (all []deploy.Address) {
	for _, other := range site.Everywhere(kustomizeGroup, "Kustomization") {
		all = append(all, sourceAt(other, "spec", "sourceRef").address(site, other.Text("spec", "path")))
	}
	for _, other := range site.All(site.Cluster(), helmGroup, "HelmRelease") {
		if from := sourceAt(other, "spec", "chart", "spec", "sourceRef"); from.kind == "GitRepository" {
			all = append(all, from.address(site, other.Text("spec", "chart", "spec", "chart")))
		}
	}
	return all
}

// remoteOf returns what has to be fetched for a source, which may be nil. inRegistry is what an OCIRepository is taken for.
func remoteOf(found *manifest.Object, inRegistry manifest.RemoteKind) manifest.Remote {
	if found == nil {
		return manifest.Remote{}
	}
	spec, ref := found.Value["spec"], manifest.Map(found.Value, "spec", "ref")
	remote := manifest.Remote{URL: manifest.Text(spec, "url")}
	var pinned, named string
	switch {
	case found.Kind == "OCIRepository":
		remote.Kind, remote.Layer = inRegistry, manifest.Text(spec, "layerSelector", "mediaType")
		pinned, named = manifest.Text(ref, "digest"), cmp.Or(manifest.Text(ref, "tag"), "latest")
	// With further repositories mixed into it, its own files are only a part.
	case found.Kind == "GitRepository" && len(manifest.List(spec, "include")) == 0 && !manifest.IsTrue(spec, "recurseSubmodules"):
		remote.Kind = manifest.RemoteGit
		pinned, named = cmp.Or(manifest.Text(ref, "commit"), manifest.Text(ref, "name")), cmp.Or(manifest.Text(ref, "tag"), manifest.Text(ref, "branch"))
	default:
		return manifest.Remote{}
	}
	remote.Ref = cmp.Or(pinned, named)
	if pinned == "" && manifest.Text(ref, "semver") != "" {
		remote.Ref, remote.Range, remote.Filter = "", manifest.Text(ref, "semver"), manifest.Text(ref, "semverFilter")
	}
	return deploy.Fetchable(remote)
}

// bootstrapped returns a stand-in for the source of a root's Kustomization that is not in the repository. Something
// other than Flux has made it, as the Kustomization itself, unless its name is a slip for one that is there.
func (r sourceRef) bootstrapped(site deploy.Site) []*manifest.Object {
	if site.Parent.Parent != nil || r.find(site) != nil {
		return nil
	}
	names := []string{BootstrapName}
	for _, other := range site.All(site.Cluster(), sourceGroup, r.kind) {
		names = append(names, other.Name)
	}
	if _, isSlip := suggest.Nearest(r.name, names); isSlip {
		return nil
	}
	return []*manifest.Object{site.StandIn(sourceGroup+"/v1", r.kind, r.namespace, r.name, manifest.Path{"spec", "sourceRef"})}
}

// beforeCopy returns the repository's path that an ArtifactGenerator copies to a path of its artifact, or "".
func beforeCopy(site deploy.Site, name, inArtifact string) string {
	withoutAlias := func(pattern string) string {
		_, rest, _ := strings.Cut(strings.TrimRight(pattern, "*"), "/")
		return path.Clean("/" + rest)
	}
	var operations []any
	for _, generator := range site.All(site.Cluster(), "source.extensions.fluxcd.io", "ArtifactGenerator") {
		for _, artifact := range manifest.List(generator.Value, "spec", "artifacts") {
			if manifest.Text(artifact, "name") == name {
				operations = manifest.List(artifact, "copy")
			}
		}
	}
	for _, operation := range slices.Backward(operations) {
		from, to := withoutAlias(manifest.Text(operation, "from")), withoutAlias(manifest.Text(operation, "to"))
		// A folder that is copied without a pattern lands inside its destination.
		if inside := path.Join(to, path.Base(from)); !strings.HasSuffix(manifest.Text(operation, "from"), "*") && inArtifact != to {
			to = inside
		}
		if source.Within(inArtifact, to) {
			return path.Join(from, strings.TrimPrefix(inArtifact, to))
		}
	}
	return ""
}
