package review

import (
	"context"
	"reflect"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/update"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// storedAnyway are the rules of the category `invalid` whose faults the server accepts.
var storedAnyway = []string{"image-reference", "root-under-non-root", "ingress-conflict"}

// Pasts gives what the cluster has of each object that is not new. before holds the base's findings.
func (p *Pairing) Pasts(before []manifest.Finding) map[*manifest.Object]*manifest.Past {
	refused := map[*manifest.Object]bool{}
	for _, finding := range before {
		isRefusal := (finding.Category == "schema" || finding.Category == "invalid") && !slices.Contains(storedAnyway, finding.Rule)
		refused[finding.Object] = refused[finding.Object] || isRefusal && finding.Severity == manifest.Error
	}
	pasts := map[*manifest.Object]*manifest.Past{}
	for object, old := range p.olds {
		if object.Name == "" || object.Delivery.IsUndeployed() || old.Delivery.IsUndeployed() {
			continue
		}
		past := &manifest.Past{Object: old, Refused: refused[old], Doubts: slices.Concat(old.Doubts, old.Delivery.Doubts)}
		doubt := func(holds bool, why string) {
			if holds {
				past.Doubts = append(past.Doubts, manifest.Doubt{Why: why})
			}
		}
		forcer := forcer(object)
		past.Spared = isDeletedHook(object) || isDeletedHook(old) && old.Annotation("helm.sh/hook-delete-policy") == "hook-succeeded" ||
			isLeftAlone(object) || forcer != "" && !holdsData(object)
		doubt(forcer != "", forcer+" is told to force the change, and so deletes the object, with its data, to create it again")
		doubt(past.Refused, "the base's version has errors, so the cluster may never have got it")
		doubt(p.guessed[object], "its set has changed, so this may be another cluster's object")
		doubt(old.Is("batch", "Job") && manifest.Path{"spec", "ttlSecondsAfterFinished"}.Lookup(old.Value) != nil,
			"the Job deletes itself some time after it ends, and may be gone")
		pasts[object] = past
	}
	return pasts
}

// Chance finds out what charts leave to chance, by rendering them once more. It renders each unit once.
type Chance map[*manifest.Delivery]*Cluster

// Random lists the fields that differ from one rendering of the objects to the next. isNew says that a name does.
func (c Chance) Random(ctx context.Context, objects ...*manifest.Object) (fields []manifest.Path, isNew bool) {
	for _, object := range objects {
		delivery := object.Delivery
		if delivery.Again == nil {
			continue
		}
		if c[delivery] == nil {
			c[delivery] = clustersOf([]*manifest.Set{{Objects: delivery.Again(ctx)}})[0]
		}
		// These have not been through the schema stage, and so have a namespace whatever their kind.
		var again []*manifest.Object
		for identity, found := range c[delivery].objects {
			if object.Namespace == "" {
				identity.Namespace = ""
			}
			if identity == identityOf(object) {
				again = append(again, found...)
			}
		}
		if len(again) == 0 {
			isNew = isNew || len(c[delivery].objects) > 0
		} else if !slices.ContainsFunc(again, func(other *manifest.Object) bool { return reflect.DeepEqual(other.Value, object.Value) }) {
			fields = append(fields, update.Differences(object.Value, again[0].Value, nil)...)
		}
	}
	return fields, isNew
}
