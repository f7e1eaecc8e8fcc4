package history

// Change is a behaviour of the server that is no field. Its value is the first minor version that has it.
type Change int

// In reports whether a stock server of a minor version behaves so.
func (c Change) In(minor int) bool {
	return minor >= int(c)
}

// The changes that Go code asks about.
const (
	// LatePodResourceDefaults fills in pod-level resources after admission has given containers theirs, and limits too.
	LatePodResourceDefaults Change = 37
	// NumericFormats holds a custom resource's numbers, and its schema's own bounds, to a format such as int32.
	NumericFormats Change = 36
	// Ratcheting lets a custom resource keep a value that its CRD has come to rule out.
	Ratcheting Change = 30
	// SpreadKeysMerged adds the matchLabelKeys of a Pod's spread constraint to its selector.
	SpreadKeysMerged Change = 34
)

// RuleChanges are those that Rego asks about, by the name that it gives to versions.has.
var RuleChanges = map[string]Change{
	"CSIDriver pod settings change":                  30,
	"CSINode volume counts change":                   35,
	"MountOption":                                    37,
	"PreferSameZone":                                 34,
	"RestartAllContainers":                           36,
	"Service names start with a digit":               36,
	"StatefulSet history limit changes":              33,
	"StatefulSet names are labels":                   27,
	"StatefulSet serviceName checked":                33,
	"StatefulSet templates checked":                  34,
	"VolumeAttributesClass scope":                    33,
	"autoscaler API versions checked":                34,
	"autoscaler generation reset":                    37,
	"canonical IPv6 endpoints":                       33,
	"condition status defaulted in CronJobs":         34,
	"empty class parameters are none":                36,
	"counters apart from devices":                    35,
	"device taints without effect":                   35,
	"host sysctl check":                              29,
	"image reference check in templates":             37,
	"init container resize check":                    36,
	"label keys merged into spread selectors":        SpreadKeysMerged,
	"node affinity value check":                      33,
	"pod topology labels":                            35,
	"relaxed env names":                              32,
	"relaxed search domains":                         33,
	"restart rules need a policy in init containers": 37,
	"scale to zero":                                  37,
	"sidecars":                                       29,
	"strict addresses":                               36,
	"suspended Job resources change":                 36,
	"time zone in a schedule refused":                29,
	"traffic policy for externalIPs":                 29,
	"unhealthyPodEvictionPolicy":                     27,
	"unsupported restart policies dropped":           34,
	"user namespace device check":                    34,
	"zero concurrency shares":                        30,
	"zero sleep":                                     33,
}
