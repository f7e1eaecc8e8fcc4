package manifest

// GapKind is the sort of thing that was not seen.
type GapKind string

// The kinds of gap.
const (
	// GapChart is a chart, or a dependency of one, that is not at hand.
	GapChart GapKind = "chart"
	// GapBase is a remote base or file of a kustomization.
	GapBase GapKind = "base"
	// GapSource is another repository, bucket or artifact that a deployer applies.
	GapSource GapKind = "source"
	// GapGenerator is a program, or a query of a live system, that makes objects.
	GapGenerator GapKind = "generator"
	// GapValues are values of a chart that only the cluster has.
	GapValues GapKind = "values"
	// GapEncrypted is a file that is encrypted as a whole.
	GapEncrypted GapKind = "encrypted"
	// GapPolicy is an admission policy, or a part of one, that cannot be run.
	GapPolicy GapKind = "policy"
)

// RuleNotSeen is the id under which --strict reports the gaps that have no other.
const RuleNotSeen = "not-seen"

// Gap is something that a cluster would get, and that cannot be had or run offline. It is no finding.
type Gap struct {
	Kind GapKind
	// What names it, such as by its address.
	What string
	// Namespace is where its objects would go. It is empty when that could be any.
	Namespace string
	// Values holds the release's name and values, for a chart.
	Values string
	// Given holds those values as an object, if they may refer to others.
	Given *Object
	// Finding says where it is asked for, and is the error that --strict makes of it.
	Finding
}
