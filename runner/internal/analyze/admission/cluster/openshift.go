package cluster

import (
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// OpenShiftDoubt holds for a refusal of a Pod whose security context lacks something, on a cluster that IsOpenShift.
const OpenShiftDoubt = "the set is for OpenShift, whose security context constraints fill in a pod's security context first"

// isForOpenShift is true for an object of one of OpenShift's APIs, and for a Namespace with one of its labels or annotations.
func isForOpenShift(object *manifest.Object) bool {
	const domain = "openshift.io"
	if strings.HasSuffix(object.Group(), "."+domain) {
		return true
	}
	return object.Is("", "Namespace") && slices.ContainsFunc([]string{"labels", "annotations"}, func(field string) bool {
		for key := range object.Pairs(field) {
			if strings.Contains(key, domain+"/") {
				return true
			}
		}
		return false
	})
}
