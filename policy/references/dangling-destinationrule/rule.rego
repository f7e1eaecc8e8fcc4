# METADATA
# title: DestinationRule has no Service, or a subset no pods
# description: Its settings apply to nothing, and requests routed to an empty subset fail.
# custom:
#   severity: warning
#   kinds: [networking.istio.io/DestinationRule]
#   needs: [Service, Workload, networking.istio.io/ServiceEntry]
#   remedy: Name an existing Service, and give each subset labels that some of its pods have.
package policy.dangling_destinationrule

import data.lib.references

findings contains finding if some finding in references.findings_of({"configures"})

findings contains finding if some finding in references.unselected("subset")
