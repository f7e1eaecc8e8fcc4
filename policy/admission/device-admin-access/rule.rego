# METADATA
# title: Namespace does not allow admin access to devices
# description: >-
#   The server refuses a ResourceClaim, or a template of one, that asks for `adminAccess` outside a Namespace which is
#   labelled for it.
# custom:
#   severity: error
#   remedy: >-
#     Remove `adminAccess`, or give the Namespace the label `resource.kubernetes.io/admin-access` with the value
#     "true".
#   kinds: [ResourceClaim, ResourceClaimTemplate]
#   needs: [Namespace]
package policy.device_admin_access

import data.lib.inventory

findings contains {"msg": msg, "path": path, "related": [ref]} if {
	input.object.apiVersion == "resource.k8s.io/v1"
	ref := {"apiVersion": "v1", "kind": "Namespace", "namespace": "", "name": input.namespace}
	object.get(inventory.resolve(ref), ["metadata", "labels", _label], "") != "true"

	msg := sprintf("adminAccess needs the label %s=true on Namespace %q", [_label, input.namespace])
	list := array.concat(["spec" | input.object.kind == "ResourceClaimTemplate"], ["spec", "devices", "requests"])
	some position, request in object.get(input.object, list, [])
	request.exactly.adminAccess == true
	path := array.concat(list, [position, "exactly", "adminAccess"])
}

_label := "resource.kubernetes.io/admin-access"
