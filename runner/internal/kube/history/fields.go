// Package history knows how the API server differs from one minor version to the next: in its fields, and in its behaviour.
// The history of kinds and API versions is in package builtin.
package history

import (
	"slices"
	"strings"
)

// Field is a field that not every version treats alike. A minor version of 0 means that there is no such point.
type Field struct {
	// Struct is the Go type that has it, such as core/v1.PodSpec.
	Struct, Name string
	// Arrives is the first version that knows it.
	Arrives int
	// Kept is the first version whose feature gate for it is on by default. It lies past the latest when none is.
	Kept int
	// Gated is the first version that drops it, where earlier ones kept it by an oversight.
	Gated int
	// Removed is the first version that no longer knows it.
	Removed int
}

// earlyRemovals lie before the versions that the generated table covers.
var earlyRemovals = []Field{
	{Struct: "core/v1.EphemeralVolumeSource", Name: "readOnly", Removed: 21},
	{Struct: "core/v1.PersistentVolumeClaimStatus", Name: "resizeStatus", Removed: 28},
	{Struct: "core/v1.ServiceSpec", Name: "ipFamily", Removed: 20},
	{Struct: "core/v1.ServiceSpec", Name: "topologyKeys", Removed: 22},
	{Struct: "core/v1.VolumeResourceRequirements", Name: "claims", Removed: 29},
	{Struct: "meta/v1.ObjectMeta", Name: "clusterName", Removed: 25},
	{Struct: "meta/v1.ObjectMeta", Name: "initializers", Removed: 16},
	{Struct: "networking/v1.NetworkPolicy", Name: "status", Removed: 28},
}

// FieldsOf returns those of a struct's fields that have a history, by name. It is nil when there are none.
func FieldsOf(goStruct string) (found map[string]Field) {
	for _, table := range [][]Field{fields, earlyRemovals} {
		i, _ := slices.BinarySearchFunc(table, goStruct, func(field Field, wanted string) int { return strings.Compare(field.Struct, wanted) })
		for ; i < len(table) && table[i].Struct == goStruct; i++ {
			if found == nil {
				found = map[string]Field{}
			}
			found[table[i].Name] = table[i]
		}
	}
	return found
}

// Keeps reports whether a stock server of a minor version stores a field.
func Keeps(minor int, goStruct, name string) bool {
	return FieldsOf(goStruct)[name].KeptIn(minor)
}

// KeptIn reports whether a stock server of a minor version stores the field.
func (f Field) KeptIn(minor int) bool {
	return f.KnownIn(minor) && (minor >= f.Kept || minor < f.Gated)
}

// KnownIn reports whether a strict request to a server of a minor version may hold the field.
func (f Field) KnownIn(minor int) bool {
	return minor >= f.Arrives && (f.Removed == 0 || minor < f.Removed)
}
