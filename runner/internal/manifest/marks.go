package manifest

import (
	"slices"
	"strings"
)

// IsMarked reports whether a label or annotation has a value, as Flux reads them.
func (o *Object) IsMarked(key, value string) bool {
	return strings.EqualFold(o.Annotation(key), value) || strings.EqualFold(o.Text("metadata", "labels", key), value)
}

// Annotated returns the items of an annotation that is a list with commas.
func (o *Object) Annotated(key string) (items []string) {
	for item := range strings.SplitSeq(o.Annotation(key), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// MayBeAppliedBy reports whether the object's applier is one of these. Where the repository does not say, the object's annotations are believed.
func (o *Object) MayBeAppliedBy(appliers ...Applier) bool {
	return slices.Contains(appliers, o.Delivery.Applier) || !o.Delivery.Claimed
}

// HasSyncOption looks at the object's own options for Argo CD, and at those of its Application, which may be nil.
func (o *Object) HasSyncOption(application *Object, option string) bool {
	return slices.Contains(o.Annotated("argocd.argoproj.io/sync-options"), option) ||
		application != nil && slices.Contains(Texts(application.Value, "spec", "syncPolicy", "syncOptions"), option)
}
