package engine

import "github.com/crosscheck/crosscheck/runner/internal/manifest"

// Facts names all that the built-in rules may read, for their plan.
var Facts = []string{
	paramsFact: "input.params", "data.inventory", "data.lib.settings",
	"input.object", "input.namespace", "input.applier", "input.claimed", "input.unknown", "input.method", "input.needs_namespace",
	"input.oldObject", "input.update", "input.siblings", "input.complete", "input.whole", "input.unseen", "input.suppliers",
	"input.deployers", "input.founded", "input.unfilled", "input.beside", "input.stray_values",
}

const paramsFact = 0

// setFacts are the fields of a rule's input that are the same for all the objects of a set. docs/rule-contract.md describes them.
func setFacts(set *manifest.Set) map[string]any {
	unseen, deployers, suppliers := map[string]any{}, map[string]any{}, []any{}
	for _, namespace := range set.Unseen {
		unseen[namespace] = true
	}
	for _, supplier := range set.Suppliers {
		suppliers = append(suppliers, map[string]any{"namespace": supplier.Namespace, "values": supplier.Values, "gap": supplier.Gap, "upstream": supplier.Upstream})
	}
	for owner, outcome := range set.Deployers {
		namespaces, kinds := []any{}, []any{}
		for _, namespace := range outcome.Namespaces {
			namespaces = append(namespaces, namespace)
		}
		for _, kind := range outcome.ClusterKinds {
			kinds = append(kinds, map[string]any{"group": kind.Group, "kind": kind.Kind})
		}
		deployers[keyOf(owner)] = map[string]any{"followed": outcome.Followed, "namespaces": namespaces, "cluster_kinds": kinds}
	}
	founded, unfilled := map[string]any{}, map[string]any{}
	for _, namespace := range set.Founded {
		founded[namespace] = true
	}
	for text, glob := range set.Unfilled {
		unfilled[text] = glob
	}
	return map[string]any{
		"complete": set.Complete(), "whole": set.Whole, "unseen": unseen, "suppliers": suppliers, "deployers": deployers,
		"founded": founded, "unfilled": unfilled, "beside": besideFacts(set.Beside), "stray_values": set.StrayValues,
	}
}

func besideFacts(beside manifest.Beside) map[string]any {
	describe := func(other manifest.Neighbour) any {
		return map[string]any{"kind": other.Kind, "name": other.Name, "set": other.Set}
	}
	named, selected := map[string]any{}, map[string]any{}
	for _, other := range beside.Named {
		named[keyOf(other.Identity())] = describe(other)
	}
	for service, other := range beside.Selected {
		selected[keyOf(service)] = describe(other)
	}
	return map[string]any{"named": named, "selected": selected}
}

func keyOf(id manifest.Identity) string {
	return id.Kind + "/" + id.Namespace + "/" + id.Name
}

// objectFacts are those that tell of the object itself.
func objectFacts(object *manifest.Object, value any) map[string]any {
	delivery := object.Delivery
	facts := map[string]any{"object": value, "namespace": object.Namespace, "applier": string(delivery.Applier), "claimed": delivery.Claimed, "unknown": pathValues(object.Unknown)}
	if delivery.Method != "" {
		facts["method"] = string(delivery.Method)
	}
	if delivery.NeedsNamespace && object.Namespaced {
		facts["needs_namespace"] = true
	}
	if update := object.Update; update != nil {
		facts["oldObject"] = object.Past.Object.Decoded
		facts["update"] = map[string]any{"before": update.Before, "after": update.After, "changed": pathValues(update.Changed)}
	}
	if object.IsHook() {
		siblings := map[string]any{}
		for _, member := range delivery.Members {
			siblings[keyOf(member.Identity())] = true
		}
		facts["siblings"] = siblings
	}
	return facts
}

func pathValues(paths []manifest.Path) []any {
	values := make([]any, len(paths))
	for i, path := range paths {
		values[i] = []any(path)
	}
	return values
}
