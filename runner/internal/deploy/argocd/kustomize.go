package argocd

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// edits holds the fields of a source that Argo CD writes into the kustomization before it builds.
type edits struct {
	NamePrefix, NameSuffix, Namespace string
	Images, Components                []string
	Patches                           []types.Patch
	Replicas                          []struct {
		Name  string
		Count intstr.IntOrString
	}
	CommonLabels, CommonAnnotations map[string]string

	LabelWithoutSelector, LabelIncludeTemplates, CommonAnnotationsEnvsubst, IgnoreMissingComponents bool
}

func (s *appSource) kustomization(ctx context.Context) *kustomize.Kustomization {
	var given edits
	deploy.Decode(s.lookup("kustomize"), &given)
	if given.IgnoreMissingComponents {
		given.Components = slices.DeleteFunc(given.Components, func(component string) bool { return !s.Tree.Exists(filepath.Join(s.place.Path, component)) })
	}
	additions := types.Kustomization{
		NamePrefix: given.NamePrefix, NameSuffix: given.NameSuffix, Namespace: given.Namespace,
		Patches: given.Patches, Components: given.Components, CommonAnnotations: given.CommonAnnotations,
	}
	own := s.Kustomizations.Read(ctx, s.place.Path).Images()
	for _, image := range given.Images {
		additions.Images = append(additions.Images, imageOf(s.expandInName(image), own))
	}
	for _, replicas := range given.Replicas {
		additions.Replicas = append(additions.Replicas, types.Replica{Name: replicas.Name, Count: int64(replicas.Count.IntValue())})
	}
	for key, value := range given.CommonLabels {
		given.CommonLabels[key] = s.expandInName(value)
	}
	if given.CommonAnnotationsEnvsubst {
		for key, value := range given.CommonAnnotations {
			given.CommonAnnotations[key] = s.expand(value)
		}
	}
	if len(given.CommonLabels) > 0 {
		additions.Labels = []types.Label{{Pairs: given.CommonLabels, IncludeSelectors: !given.LabelWithoutSelector, IncludeTemplates: given.LabelIncludeTemplates}}
	}
	return s.Kustomizations.Amend(ctx, s.place.Path, additions, s.site.Owner.String(), editsOrigin{From: s.holder.Origin, At: s.at.Child("kustomize")})
}

// expandInName puts a word that fits a tag or a label in place of the revision.
func (s *appSource) expandInName(text string) string {
	return strings.ReplaceAll(s.expand(text), deploy.UnknownText, "unknown")
}

// imageOf reads [OLD=]NAME[:TAG][@DIGEST] as `kustomize edit set image` does, where * keeps that part of the entry that is there.
func imageOf(written string, own []types.Image) (image types.Image) {
	old, name, isRenamed := strings.Cut(written, "=")
	if !isRenamed {
		name = old
	}
	name, image.Digest, _ = strings.Cut(name, "@")
	if colon := strings.LastIndex(name, ":"); colon > strings.LastIndex(name, "/") {
		name, image.NewTag = name[:colon], name[colon+1:]
	}
	image.Name = name
	if isRenamed {
		image.Name, image.NewName = old, name
	}
	var before types.Image
	if i := slices.IndexFunc(own, func(other types.Image) bool { return other.Name == image.Name }); i >= 0 {
		before = own[i]
	}
	orKept := func(part, kept string) string {
		if part == "*" {
			return kept
		}
		return part
	}
	image.NewName, image.NewTag, image.Digest = orKept(image.NewName, before.NewName), orKept(image.NewTag, before.NewTag), orKept(image.Digest, before.Digest)
	return image
}

// editsOrigin locates the fields of the additions in the source that gave them.
type editsOrigin manifest.Stamped

func (o editsOrigin) Locate(path manifest.Path) manifest.Location {
	if len(path) > 0 && path[0] == "labels" {
		path = manifest.Path{"commonLabels", path[len(path)-1]}
	}
	return manifest.Stamped(o).Locate(path)
}
