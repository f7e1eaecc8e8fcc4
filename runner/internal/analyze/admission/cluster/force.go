package cluster

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// OutOfForce says why the policies that a finding names may not hold for its object as they are written.
func (c *Cluster) OutOfForce(finding *manifest.Finding) (reasons []string) {
	for _, policy := range finding.Related {
		if policy.Object == nil {
			continue
		}
		own, other := c.Set.Examples[finding.Object.Delivery], c.Set.Examples[policy.Object.Delivery]
		if own != other && own != "" && other != "" {
			reasons = append(reasons, fmt.Sprintf("%s is in %s, and nothing says that %s goes to the same cluster", policy.Object.Ref, other, own))
		}
		if slices.ContainsFunc(c.Set.Repeats, func(repeat *manifest.Object) bool { return contradicts(repeat, policy) }) {
			reasons = append(reasons, fmt.Sprintf("another definition of %s says otherwise, and either may be applied last", policy.Object.Ref))
		}
	}
	return reasons
}

// contradicts reports whether a second definition of a policy has another value at the field that refuses.
func contradicts(repeat *manifest.Object, policy manifest.Related) bool {
	if repeat.Identity() != policy.Object.Identity() {
		return false
	}
	path := policy.Path
	if len(path) == 0 {
		path = manifest.Path{"spec"}
	}
	other := path.Lookup(repeat.Value)
	return other != nil && !reflect.DeepEqual(other, path.Lookup(policy.Object.Value))
}
