package flux

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// BootstrapName is the name that `flux bootstrap` gives to its namespace, its folder, and the repository that it runs from.
const BootstrapName = "flux-system"

// sourceRef names one of Flux's sources.
type sourceRef struct{ kind, namespace, name string }

func sourceAt(owner *manifest.Object, steps ...any) sourceRef {
	written := manifest.Path(steps).Lookup(owner.Value)
	return sourceRef{manifest.Text(written, "kind"), cmp.Or(manifest.Text(written, "namespace"), owner.Namespace), manifest.Text(written, "name")}
}

func (r sourceRef) find(site deploy.Site) *manifest.Object {
	return site.Find(sourceGroup, r.kind, r.namespace, r.name)
}

// describe names something in a source, by the source's address if that is known.
func describe(site deploy.Site, reference sourceRef, inSource string) string {
	address := reference.kind + " " + reference.namespace + "/" + reference.name
	if found := reference.find(site); found != nil {
		address = cmp.Or(found.Text("spec", "url"), address)
	}
	return strings.TrimSpace(address + " " + inSource)
}

// locate returns the real path of a folder of a source, or "" if that is not in this repository.
func (d *Deployer) locate(site deploy.Site, reference sourceRef, inSource string) string {
	inSource = path.Clean("/" + inSource)
	if reference.kind == "ExternalArtifact" {
		inSource = beforeCopy(site, reference.name, inSource)
	}
	// Every repository has a top folder, so finding one proves nothing.
	if inSource == "" || inSource == "/" && reference.name != BootstrapName || isOtherRepository(site, reference) {
		return ""
	}
	tops := d.Tops(site.Root().File)
	for _, top := range tops {
		folder := d.Tree.Real(filepath.Join(top, inSource))
		switch {
		case inSource == "/" && !slices.Contains(d.Paths, folder), !d.Tree.IsFolder(folder):
		case reference.name != BootstrapName && reference.kind == "GitRepository" && source.Within(site.Root().File, folder) && top != tops[0]:
			// Another repository's ./staging is not this one's clusters/staging.
		case d.Ignores(cmp.Or(kustomize.FileIn(d.Tree, folder), folder)):
			return ""
		default:
			return folder
		}
	}
	return ""
}

func isOtherRepository(site deploy.Site, reference sourceRef) bool {
	ours, theirs := sourceRef{"GitRepository", BootstrapName, BootstrapName}.find(site), reference.find(site)
	if ours == nil || theirs == nil || reference.kind != "GitRepository" {
		return false
	}
	// One repository has several addresses, such as by SSH and by HTTPS.
	name := func(repository *manifest.Object) string {
		return strings.TrimSuffix(path.Base(repository.Text("spec", "url")), ".git")
	}
	return !strings.EqualFold(name(ours), name(theirs))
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
