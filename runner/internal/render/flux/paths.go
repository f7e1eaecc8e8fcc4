package flux

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// bootstrapSource is the name that `flux bootstrap` gives to the repository that it runs from.
const bootstrapSource = "flux-system"

// folderOf returns the real path of the folder that a Kustomization applies, or "" if that is not in this repository.
func (c *cluster) folderOf(owner *manifest.Object) string {
	inSource := path.Clean("/" + manifest.Text(owner.Value, "spec", "path"))
	source := key{
		kind:      manifest.Text(owner.Value, "spec", "sourceRef", "kind"),
		namespace: cmp.Or(manifest.Text(owner.Value, "spec", "sourceRef", "namespace"), owner.Namespace),
		name:      manifest.Text(owner.Value, "spec", "sourceRef", "name"),
	}
	if source.kind == "ExternalArtifact" {
		inSource = c.beforeCopy(source.name, inSource)
	}
	// Every repository has a top folder, so finding one proves nothing.
	if inSource == "" || inSource == "/" && source.name != bootstrapSource || c.isOtherRepository(source) {
		return ""
	}
	for _, root := range c.possibleRoots() {
		folder := find.Real(filepath.Join(root, inSource))
		switch {
		case inSource == "/" && !slices.Contains(c.Paths, folder), !find.IsFolder(folder):
		case source.name != bootstrapSource && source.kind == "GitRepository" && find.Within(c.starts[0].File, folder) && root != c.possibleRoots()[0]:
			// Another repository's ./staging is not this one's clusters/staging.
		case c.Ignored(find.Name(cmp.Or(find.KustomizationIn(folder), folder))):
			return ""
		default:
			return folder
		}
	}
	return ""
}

func (c *cluster) isOtherRepository(source key) bool {
	ours, theirs := c.known[key{"GitRepository", bootstrapSource, bootstrapSource}], c.known[source]
	if ours == nil || theirs == nil {
		return false
	}
	// One repository has several addresses, such as by SSH and by HTTPS.
	name := func(repository *manifest.Object) string {
		return strings.TrimSuffix(path.Base(manifest.Text(repository.Value, "spec", "url")), ".git")
	}
	return !strings.EqualFold(name(ours), name(theirs))
}

// beforeCopy returns the repository's path that an ArtifactGenerator copies to a path of its artifact, or "".
func (c *cluster) beforeCopy(artifact, inArtifact string) string {
	withoutAlias := func(pattern string) string {
		_, rest, _ := strings.Cut(strings.TrimRight(pattern, "*"), "/")
		return path.Clean("/" + rest)
	}
	for _, operation := range slices.Backward(c.artifacts[artifact]) {
		from, to := withoutAlias(manifest.Text(operation, "from")), withoutAlias(manifest.Text(operation, "to"))
		// A folder that is copied without a pattern lands inside its destination.
		if inside := path.Join(to, path.Base(from)); !strings.HasSuffix(manifest.Text(operation, "from"), "*") && inArtifact != to {
			to = inside
		}
		if find.Within(inArtifact, to) {
			return path.Join(from, strings.TrimPrefix(inArtifact, to))
		}
	}
	return ""
}

// possibleRoots lists the folders that the source's paths may count from, the likeliest first. It is not
// always the git root: a tree may be checked without its .git folder, or be published from a subfolder.
func (c *cluster) possibleRoots() []string {
	ancestors, inRepository := find.Ancestors(filepath.Dir(c.starts[0].File))
	var within, above []string
	for _, folder := range ancestors {
		if inRepository || slices.ContainsFunc(c.Paths, func(asked string) bool { return find.Within(folder, asked) }) {
			within = append(within, folder)
		} else if folder != filepath.Dir(folder) {
			above = append(above, folder)
		}
	}
	slices.Reverse(within)
	return append(within, above...)
}
