package history

import (
	"cmp"
	"slices"
	"testing"
)

// FieldsOf searches the tables by halves.
func TestTablesAreSorted(t *testing.T) {
	for _, table := range [][]Field{fields, earlyRemovals} {
		if !slices.IsSortedFunc(table, func(a, b Field) int { return cmp.Compare(a.Struct, b.Struct) }) {
			t.Errorf("the table that starts with %s is not sorted", table[0].Struct)
		}
		for _, field := range table {
			if FieldsOf(field.Struct)[field.Name] != field {
				t.Errorf("%s.%s is not found, or is listed twice", field.Struct, field.Name)
			}
		}
	}
}

func TestKnownAndKept(t *testing.T) {
	for _, test := range []struct {
		goStruct, name string
		minor          int
		known, kept    bool
	}{
		{"core/v1.LifecycleHandler", "sleep", 29, true, false},
		{"core/v1.LifecycleHandler", "sleep", 30, true, true},
		{"core/v1.ServiceSpec", "trafficDistribution", 29, false, false},
		{"core/v1.ServiceSpec", "trafficDistribution", 30, true, false},
		{"core/v1.ServiceSpec", "trafficDistribution", 31, true, true},
		{"core/v1.ServiceSpec", "topologyKeys", 21, true, true},
		{"core/v1.ServiceSpec", "topologyKeys", 22, false, false},
		{"core/v1.ServiceSpec", "ports", 29, true, true},
	} {
		known, kept := FieldsOf(test.goStruct)[test.name].KnownIn(test.minor), Keeps(test.minor, test.goStruct, test.name)
		if known != test.known || kept != test.kept {
			t.Errorf("%s in 1.%d: known is %t and kept is %t", test.name, test.minor, known, kept)
		}
	}
}

func TestAChangeHoldsFromItsVersion(t *testing.T) {
	if Ratcheting.In(29) || !Ratcheting.In(30) {
		t.Error("ratcheting does not start in 1.30")
	}
}

func TestParseMinor(t *testing.T) {
	for text, want := range map[string]int{"1.29": 29, "v1.34.3": 34, "1.31.4-eks-2d5f260": 31, "1.30+": 30} {
		if got, err := ParseMinor(text); got != want || err != nil {
			t.Errorf("%q gives %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "latest", "2.0", "1.", "1.-3", "34"} {
		if got, err := ParseMinor(text); err == nil {
			t.Errorf("%q gives %d", text, got)
		}
	}
}
