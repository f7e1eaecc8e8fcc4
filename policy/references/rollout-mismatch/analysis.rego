package policy.rollout_mismatch

import data.lib.facts
import data.lib.inventory
import data.lib.relations
import data.lib.wording

findings contains _finding(array.concat(path, ["templates"]), ref, words) if {
	some path, refs in _analyses
	not null in refs
	given := {argument.name | some argument in object.get(input.object, path, {}).args} | _defaulted(refs)
	some ref in refs
	some argument in inventory.resolve(ref).spec.args
	not argument.name in given
	not facts.any_unfilled(given | {argument.name})
	words := sprintf("needs the argument %q, which this analysis does not give", [argument.name])
}

findings contains _finding(array.concat(path, ["templates"]), ref, words) if {
	some path, refs in _analyses
	some ref in refs
	some earlier in refs
	earlier < ref
	some name in (_metric_names(ref) & _metric_names(earlier))
	words := sprintf("repeats the metric %q of %s", [name, wording.ref(earlier, input.namespace)])
}

findings contains _finding(array.concat(path, ["templates"]), ref, words) if {
	some path, refs in _analyses
	path != ["spec", "strategy", "canary", "analysis"]
	some ref in refs
	some metric in inventory.resolve(ref).spec.metrics
	metric.interval != ""
	object.get(metric, "count", 0) == 0
	words := sprintf("has the metric %q with an interval and no count, so this analysis never ends", [metric.name])
}

# The refs of each analysis's templates and of those that they include, by its path. null stands for any that are not known.
_analyses[path] := union({first, second, {null | count(_included(second)) > 0}}) if {
	some path in _analysis_paths
	first := {_template(entry) | some entry in object.get(input.object, path, {}).templates}
	second := _included(first)
}

_analysis_paths contains array.slice(link.path, 0, count(link.path) - 3) if {
	some link in relations.links
	link.relation == "analysis"
	not "experiment" in link.path
}

_included(refs) := {_template(entry) | some ref in refs; some entry in inventory.resolve(ref).spec.templates}

_template(entry) := relations.target({"kind": "argoproj.io/ClusterAnalysisTemplate", "namespace": "", "name": entry.templateName}) if {
	entry.clusterScope == true
} else := inventory.find(input.namespace, "argoproj.io/AnalysisTemplate", entry.templateName) if {
	not entry.clusterScope
} else := null

_defaulted(refs) := {argument.name |
	some ref in refs
	some argument in inventory.resolve(ref).spec.args
	count(object.filter(argument, ["value", "valueFrom"])) > 0
}

_metric_names(ref) := {metric.name | some metric in inventory.resolve(ref).spec.metrics}
