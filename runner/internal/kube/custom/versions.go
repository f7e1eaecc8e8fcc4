package custom

import (
	"regexp"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

// formatsVersion decides which string formats count. A server enforces those that its predecessor knew.
func (d *Definition) formatsVersion() *version.Version {
	return version.MajorMinor(1, uint(max(d.minor-1, 0)))
}

// numericRefusal matches the refusals of numbers that older servers do not make. In those, a minimum of 2^63 overflows and has no effect.
var numericRefusal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(Checked|MultipleOf|(Maximum|Minimum) boundary) value must be of type |greater than .*9\.223372036854776e\+18$`)
})

// enforced leaves out the linked library's refusals that the targeted server does not make.
func (d *Definition) enforced(refusals field.ErrorList) field.ErrorList {
	return slices.DeleteFunc(refusals, func(refusal *field.Error) bool {
		return !history.NumericFormats.In(d.minor) && numericRefusal().MatchString(refusal.Detail)
	})
}
