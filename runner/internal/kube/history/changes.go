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
	// SpreadKeysMerged adds the matchLabelKeys of a Pod's spread constraint to its selector.
	SpreadKeysMerged Change = 34
)
