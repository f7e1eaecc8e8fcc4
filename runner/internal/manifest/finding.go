package manifest

import "slices"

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
	// Message is for people. Code that needs to know more of a finding gets a field.
	Message string
	Remedy  string

	Object   *Object
	Path     Path
	Location Location
	Related  []Related

	// Reference is set when the finding is that a reference does not hold.
	Reference *Reference
	// LeftToGap says that a gap may supply the absent target, so that this is counted and not reported.
	LeftToGap bool
	// Doubts make a warning of what would be an error.
	Doubts []Doubt
	// WhateverTheValues says that no values could mend this fault of a chart.
	WhateverTheValues bool
	// Edit would mend it. It is set only where one answer is certain.
	Edit *Edit

	// Explains lists the fields of Object that this mistake accounts for, such as the field
	// that a misspelt key was meant to be. Rules' findings at or below them are dropped.
	Explains []Path

	// Wants lists what `runner fetch` would get to settle it.
	Wants []Remote

	// OfLoading says that it was found on the way to the object, and so holds for an unknown field too.
	OfLoading bool

	// Verbatim is the finding before secret texts were hidden in it. It is never shown, and only matches the baselines that hold it so.
	Verbatim *Finding
	// InBase says that the state before the change has it too.
	InBase bool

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

// Reference is what a field asks for: an object by name, or pods or Services by their labels.
type Reference struct {
	Kind      string            `json:"kind"`
	Namespace string            `json:"namespace"`
	Name      string            `json:"name,omitempty"`
	Labels    map[string]string `json:"labels,omitempty"`
	// Absent says that nothing answers to it. Otherwise the target is there, and lacks a key or port.
	Absent bool `json:"absent"`
}

// Doubt is a reason why a fault may never reach a cluster.
type Doubt struct {
	Why string
	// Undeployed says that the fault is certain, but lies in something that is not deployed.
	Undeployed bool
	// Untraced says that it holds only for a fault that a chart's unknown values may cause or mend.
	Untraced bool
	// ByHand says that it holds only where no deployer applies the unit, since a deployer has nothing but what is in git.
	ByHand bool
}

// Edit changes one field of a finding's object, in one of three ways.
type Edit struct {
	Path Path
	// MoveTo is where the field belongs, which for a misspelt key differs only in the last step.
	// If it is the field's parent, the field is a level too many, and its members take its place.
	MoveTo Path
	// Value is the string, boolean or number that the field should have.
	Value any
	// Quote says that the field should be a string of just the text that is written.
	Quote bool
}

// Doubted returns the finding with more doubts.
func (f Finding) Doubted(doubts ...Doubt) Finding {
	f.Doubts = slices.Concat(f.Doubts, doubts)
	return f
}

// StopsLoading reports whether objects may be missing because of a finding that its rule has completed.
func (f *Finding) StopsLoading() bool {
	isFault := f.Severity == Error || len(f.Doubts) > 0
	return isFault && f.OfLoading && (f.Category == "input" && f.Rule != "duplicate-key" || f.Reference != nil && f.Reference.Absent)
}

// Text is the message, with the first reason why the finding is only a warning.
func (f *Finding) Text() string {
	if len(f.Doubts) == 0 {
		return f.Message
	}
	if last := len(f.Message) - 1; last >= 0 && f.Message[last] == '?' {
		return f.Message + " (" + f.Doubts[0].Why + ")"
	}
	return f.Message + "; " + f.Doubts[0].Why
}

// Key is what stays the same about a finding when lines and files move, or a release rewords a message.
type Key struct {
	Rule      string `json:"rule"`
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Field     string `json:"field,omitempty"`
}

// Key spells list items by name, or else as *, since their positions shift.
func (f *Finding) Key() Key {
	object := f.Object
	if object == nil {
		return Key{Rule: f.Rule}
	}
	field := f.Path.Child()
	for position, step := range f.Path {
		if _, isIndex := step.(int); isIndex {
			field[position] = "*"
			if name, named := f.Path[:position+1].Child("name").Lookup(object.Value).(string); named {
				field[position] = "name=" + name
			}
		}
	}
	return Key{Rule: f.Rule, Group: object.Group(), Kind: object.Kind, Namespace: object.Namespace, Name: object.Name, Field: field.String()}
}
