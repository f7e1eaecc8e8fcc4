# METADATA
# description: Objects for the tests of the rules on the pod spec.
package lib.podspec_test

app := {"name": "app", "image": "app:1"}

# A workload of a kind, whose pod has the container above unless the spec says otherwise.
workload(kind, spec) := annotated(kind, spec, {})

annotated("Pod", spec, annotations) := object.union({"apiVersion": "v1", "kind": "Pod"}, _template(spec, annotations))

annotated(kind, spec, annotations) := {
	"apiVersion": "apps/v1",
	"kind": kind,
	"spec": {"template": _template(spec, annotations)},
} if {
	kind != "Pod"
}

_template(spec, annotations) := {
	"metadata": {"name": "web", "labels": {"app": "web"}, "annotations": annotations},
	"spec": object.union({"containers": [app]}, spec),
}

# A pod spec whose container has these fields.
container(extra) := {"containers": [object.union(app, extra)]}

# Where the findings are, as sorted dotted paths from the pod spec or its first container.
# A warning's path ends in "?".
places(findings) := sort([concat("", [short, mark]) |
	some finding in findings
	is_string(finding.msg)
	dotted := concat(".", [sprintf("%v", [step]) | some step in finding.path])
	short := regex.replace(dotted, `^(spec\.template\.)?(spec\.|metadata\.)(containers\.0\.)?`, "")
	mark := {"error": "", "warning": "?"}[object.get(finding, "severity", "error")]
])
