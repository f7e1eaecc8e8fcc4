# METADATA
# title: Application's namespace and destination seem to be swapped
# description: >-
#   Argo CD reads only the Applications of its own namespace, unless it is told of others. This one is alone in its
#   namespace, and deploys to the one that holds the other Applications.
# custom:
#   severity: warning
#   kinds: [argoproj.io/Application]
#   needs: [argoproj.io/Application]
#   remedy: Put the Application in Argo CD's namespace, and give the workload's namespace as its destination.
package policy.swapped_application_namespace

import data.lib.inventory

findings contains {"msg": msg, "path": ["metadata", "namespace"]} if {
	# This is where an Application that names no namespace is taken to be.
	input.namespace != "default"
	destination := input.object.spec.destination.namespace
	destination != input.namespace
	_is_alone(_applications(input.namespace))

	# Argo CD's own namespace may hold just the one Application that makes all the others.
	count(inventory.objects(input.namespace, "argoproj.io/AppProject")) == 0
	input.namespace in {other.spec.destination.namespace | some other in _applications(destination)}

	msg := sprintf("the Application is in namespace %q and deploys to %q, but others have it the other way round", [
		input.namespace,
		destination,
	])
}

_is_alone(applications) if {
	count(applications) <= 1
	object.remove(applications, [input.object.metadata.name]) == {}
}

_applications(namespace) := inventory.objects(namespace, "argoproj.io/Application")
