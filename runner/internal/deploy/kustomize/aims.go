package kustomize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

const ruleUnmatched = "unmatched-patch"

// aims says of each patch target and entry of images whether it matches anything, since kustomize is silent when it does not.
// If a part of the build is missing they all count as matches, since their object may be in that part.
func (b *building) aims(built []*manifest.Object, isWhole bool) (aims []deploy.Aim) {
	lineages := sync.OnceValue(func() []lineage { return b.lineages(b.Kustomization, nil) })
	texts := sync.OnceValue(func() []string { return b.imagesIn(lineages(), built) })
	for _, layer := range b.layers {
		add := func(entry any, at manifest.Path, miss func() string) {
			text, _ := json.Marshal(entry) // It came from JSON.
			// A deployer's own entry is often stamped on many units by one patch.
			aim := deploy.Aim{Key: string(text)}
			if !layer.isAddition {
				aim.Key += layer.file
			}
			if isWhole {
				if message := miss(); message != "" {
					aim.Missed = &manifest.Finding{Rule: ruleUnmatched, Message: message, Location: layer.locate(at)}
				}
			}
			aims = append(aims, aim)
		}
		for _, patch := range layer.patches {
			if patch.target != nil {
				add([]any{patch.target, patch.value}, patch.entry.Child("target"), func() string { return missedTarget(patch.target, layer, lineages(), built) })
			}
		}
		for i, image := range layer.spec.Images {
			add(image, manifest.Path{"images", i}, func() string { return missedImage(image, texts()) })
		}
	}
	return aims
}

// missedTarget errs on the side of a match: it takes any name, namespace or label that an object has had.
func missedTarget(target *types.Selector, layer *Kustomization, lineages []lineage, built []*manifest.Object) string {
	selector, err := types.NewSelectorRegex(target)
	byLabel, labelErr := labels.Parse(target.LabelSelector)
	byAnnotation, annotationErr := labels.Parse(target.AnnotationSelector)
	if cmp.Or(err, labelErr, annotationErr) != nil {
		return ""
	}
	var ofKind []string
	matches := func(object *manifest.Object, names ...string) bool {
		group, version := resid.ParseGroupVersion(object.APIVersion)
		if !selector.MatchGvk(resid.Gvk{Group: group, Version: version, Kind: object.Kind}) {
			return false
		}
		ofKind = append(ofKind, names...)
		return slices.ContainsFunc(names, selector.MatchName) && byLabel.Matches(labels.Set(object.Pairs("labels"))) && byAnnotation.Matches(labels.Set(object.Pairs("annotations")))
	}
	if slices.ContainsFunc(built, func(object *manifest.Object) bool { return matches(object, object.Name) }) {
		return ""
	}
	for _, way := range lineages {
		source := cmp.Or(way.source, &manifest.Object{Ref: manifest.Ref{APIVersion: "v1", Kind: way.expected.Kind, Name: way.written}})
		names := []string{source.Name}
		for _, passed := range way.layers {
			names = append(names, passed.spec.NamePrefix+names[len(names)-1]+passed.spec.NameSuffix)
		}
		if slices.Contains(way.layers, layer) && matches(source, names...) {
			return ""
		}
	}
	wanted := strings.Join(strings.Fields(strings.Join([]string{target.Group, target.Version, target.Kind, target.Name, target.LabelSelector, target.AnnotationSelector}, " ")), " ")
	return withHint(fmt.Sprintf("the patch changes nothing, since its target `%s` matches no object", wanted), target.Name, ofKind)
}

// imagesIn lists all the strings that have been an image at some point of the build, and more.
func (b *building) imagesIn(lineages []lineage, built []*manifest.Object) []string {
	found := map[string]bool{}
	collect := func(value any) {
		manifest.PathsOf(value, func(text string) bool {
			if !strings.ContainsAny(text, " \n") {
				found[text] = true
			}
			return false
		})
	}
	for _, way := range lineages {
		if way.source != nil {
			collect(way.source.Value["spec"])
		}
	}
	for _, object := range built {
		collect(object.Value)
	}
	for _, layer := range b.layers {
		for _, patch := range layer.patches {
			collect(patch.value)
		}
		for _, image := range layer.spec.Images {
			if image.NewName != image.Name {
				found[image.NewName] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

var tagOrDigest = regexp.MustCompile(`(:[^/:@]*)?(@.*)?$`)

func missedImage(image types.Image, texts []string) string {
	pattern, err := regexp.Compile("^" + image.Name + "(:[^/]*)?(@.*)?$")
	if err != nil || slices.ContainsFunc(texts, pattern.MatchString) {
		return ""
	}
	var names []string
	for _, text := range texts {
		if strings.ContainsAny(text, ":/") {
			names = append(names, tagOrDigest.ReplaceAllString(text, ""))
		}
	}
	return withHint(fmt.Sprintf("the entry changes nothing, since no container has the image `%s`", image.Name), image.Name, names)
}

func withHint(message, written string, candidates []string) string {
	if meant, found := suggest.Nearest(written, candidates); found && written != "" && meant != written {
		return fmt.Sprintf("%s; did you mean `%s`?", message, meant)
	}
	return message
}
