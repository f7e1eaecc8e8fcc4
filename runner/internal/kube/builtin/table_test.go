package builtin

import (
	"reflect"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
)

// These have metadata but are no resources of their own.
var notApplied = []string{"Scale", "RangeAllocation", "Eviction"}

// An upgrade of k8s.io/api fails this test until the table has caught up.
func TestTableAgreesWithLinkedTypes(t *testing.T) {
	for linked, goType := range scheme.Scheme.AllKnownTypes() {
		value := reflect.New(goType).Interface()
		if _, isObject := value.(metav1.Object); !isObject || slices.Contains(notApplied, linked.Kind) {
			continue
		}
		kind := Find(linked.GroupKind())
		if kind == nil {
			t.Errorf("%v is not in the table", linked)
			continue
		}
		version, listed := kind.Version(linked.Version)
		if !listed {
			t.Errorf("%v is not in the table", linked)
		}
		if lifecycle, ok := value.(interface{ APILifecycleRemoved() (int, int) }); ok {
			if _, removed := lifecycle.APILifecycleRemoved(); removed != version.Removed {
				t.Errorf("%v goes in 1.%d, but the table says 1.%d", linked, removed, version.Removed)
			}
		}
	}
}

func TestEveryServedVersionHasTypes(t *testing.T) {
	for _, kind := range All() {
		for _, version := range kind.Versions {
			if version.servedBy(LatestMinor) && kind.Shape(version.Name) == nil {
				t.Errorf("%s %s has no types", kind.APIVersion(version.Name), kind.Kind)
			}
		}
	}
}
