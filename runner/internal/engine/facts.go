package engine

import "github.com/crosscheck/crosscheck/runner/internal/manifest"

// setFacts are the fields of a rule's input that are the same for all the objects of a set. docs/rule-contract.md describes them.
func setFacts(set *manifest.Set) map[string]any {
	unseen, followed := map[string]any{}, map[string]any{}
	for _, namespace := range set.Unseen {
		unseen[namespace] = true
	}
	for _, owner := range set.Followed {
		followed[owner.Kind+"/"+owner.Namespace+"/"+owner.Name] = true
	}
	return map[string]any{"complete": set.Complete(), "unseen": unseen, "followed": followed}
}

// objectFacts are those that tell of the object itself.
func objectFacts(object *manifest.Object) map[string]any {
	unknown := make([]any, len(object.Unknown))
	for i, path := range object.Unknown {
		unknown[i] = []any(path)
	}
	return map[string]any{"namespace": object.Namespace, "applier": string(object.Delivery.Applier), "unknown": unknown}
}
