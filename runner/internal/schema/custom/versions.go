package custom

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
)

// numericFormatsMinor is the first version that holds a number, and the schema's own bounds, to a format such as int32.
const numericFormatsMinor = 36

// formatsVersion decides which string formats count. A server enforces those that its predecessor knew.
func (d *Definition) formatsVersion() *version.Version {
	return version.MajorMinor(1, uint(max(d.minor-1, 0)))
}

// enforced leaves out the linked library's refusals that the targeted server does not make.
func (d *Definition) enforced(refusals field.ErrorList) field.ErrorList {
	return slices.DeleteFunc(refusals, func(refusal *field.Error) bool {
		what, _, outOfRange := strings.Cut(refusal.Detail, " value must be of type ")
		return outOfRange && d.minor < numericFormatsMinor &&
			slices.Contains([]string{"Checked", "Maximum boundary", "Minimum boundary", "MultipleOf"}, what)
	})
}
