# METADATA
# description: A small namespace, "shop", against which the tests of the reference rules judge an object.
package lib.scene_test

workload(labels, spec) := {"spec": {"template": {"metadata": {"labels": labels}, "spec": spec}}}

_cart := workload({"app": "cart"}, {
	"serviceAccountName": "cart",
	"containers": [{"ports": [{"name": "http"}, {"name": "dns", "protocol": "UDP"}]}],
})

_shop := {
	"apps/v1": {"Deployment": {"cart": object.union(_cart, {"apiVersion": "apps/v1", "kind": "Deployment"})}},
	"argoproj.io/v1alpha1": {"Rollout": {"web": workload({"app": "web", "tier": "front"}, {})}},
	"v1": {
		"ConfigMap": {"settings": {"data": {"region": "north"}}, "blank": {}},
		"Secret": {"login": {"stringData": {"user": "admin"}}},
		"ServiceAccount": {"cart": {}},
		"PersistentVolumeClaim": {"uploads": {}},
		"Service": {"cart": {
			"metadata": {"labels": {"app": "cart"}},
			"spec": {"selector": {"app": "cart"}, "ports": [{"name": "http", "port": 80, "targetPort": 8080}]},
		}},
	},
}

# The data.inventory, with more objects in the namespace.
inventory(more) := {"namespace": {"shop": object.union(_shop, more)}}

# The request for an object named "it".
request(api_version, kind, fields) := {
	"object": object.union({"apiVersion": api_version, "kind": kind, "metadata": {"name": "it"}}, fields),
	"namespace": "shop",
	"complete": true,
	"unfilled": {"${APP}": "*", "${KEY}": "*", "${NAME}": "*", "db-${REGION}": "db-*"},
}

# Findings as "severity path: message", where the severity is shown only when the finding lowers it.
# One that is left to a gap is "left to" and the gap.
lines(findings) := {trim_space(sprintf("%s %s: %s", [object.get(finding, "severity", ""), path, finding.msg])) |
	some finding in findings
	not finding.gap
	path := concat(".", [sprintf("%v", [step]) | some step in finding.path])
} | {concat(" ", ["left to", finding.gap]) | some finding in findings}
