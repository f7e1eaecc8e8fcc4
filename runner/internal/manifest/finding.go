package manifest

// Severity says how sure a finding is: an error is a fact, a warning is advice or a doubt.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one thing that is wrong. A stage fills in Rule, Message, and either Object with
// Path or Location. Whatever else it leaves empty comes from the rule's metadata and the object's Origin.
type Finding struct {
	Rule     string
	Category string

	// Severity, when a stage sets it, can only lower the rule's own.
	Severity Severity

	Message  string
	Remedy   string
	Object   *Object
	Path     Path
	Location Location
	Related  []Related

	// Explains lists the fields of Object that this mistake accounts for, such as the field
	// that a misspelt key was meant to be. Rules' findings at or below them are dropped.
	Explains []Path

	// Sets names the sets in which the finding holds.
	Sets []string
}

// Related is a second place worth a look, such as the object that was probably meant.
type Related struct {
	Message  string
	Object   *Object
	Path     Path
	Location Location
}
