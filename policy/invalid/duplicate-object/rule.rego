# METADATA
# title: Object is defined twice
# description: Two manifests of one set have the same kind, namespace and name, so whichever is applied last silently replaces the other.
# custom:
#   severity: error
#   native: true
#   remedy: Rename or remove one. If the two are never deployed together, name separate `sets` in the config.
package policy.duplicate_object
