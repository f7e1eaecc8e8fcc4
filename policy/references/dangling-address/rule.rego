# METADATA
# title: Address names no Service or port
# description: >-
#   A variable, argument or ConfigMap holds an address such as `cart.shop.svc:80` whose Service or port does not
#   exist, or a URL whose host is one slip from a Service. A namespace that the set has nothing in is not judged.
# custom:
#   severity: warning
#   kinds: [Workload, ConfigMap]
#   needs: [Service]
#   when: [value, args, command, data]
#   remedy: Correct the Service's name, namespace or port, or declare it under `external` in the config.
#   sensitive: true
package policy.dangling_address

import data.lib.inventory
import data.lib.nearest
import data.lib.references
import data.lib.relations

findings contains finding if {
	some finding in references.findings_for({link |
		some link in relations.addresses
		_can_be_told(link)
		references.is_broken(link)
	})
}

_can_be_told(link) if count(inventory.objects(link.namespace, "Service")) > 0

_can_be_told(link) if {
	not link.outside
	nearest.namesakes(link.namespace, link.kind, link.name) != []
}
