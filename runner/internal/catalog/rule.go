// Package catalog knows the rules: what their METADATA says, and where their Rego and examples are.
package catalog

import (
	"cmp"
	"io/fs"
	"maps"
	"path"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Categories lists the categories, the most serious first. Users' own rules default to the last.
var Categories = []string{"input", "schema", "invalid", "update", "admission", "references", "security", "reliability", "conventions", "custom"}

// Rule is a check as the user knows it: a Rego package, or a named instance of one.
type Rule struct {
	ID          string            `json:"id"`
	Category    string            `json:"category"`
	Title       string            `json:"title"`
	Description string            `json:"description"`
	Remedy      string            `json:"remedy"`
	Severity    manifest.Severity `json:"severity"`
	Enabled     bool              `json:"enabled"`
	Kinds       []string          `json:"kinds,omitempty"`
	Needs       []string          `json:"needs,omitempty"`
	Params      map[string]any    `json:"params,omitempty"`

	// Base is the id of the rule of which this is a named instance.
	Base string `json:"instanceOf,omitempty"`

	// SeverityChosen and RemedyChosen say that the user set the value, which then holds for every finding.
	SeverityChosen bool `json:"-"`
	RemedyChosen   bool `json:"-"`

	*Definition `json:"-"`
}

// Definition is what all instances of a rule share.
type Definition struct {
	// Name is the id of the rule that the package itself defines.
	Name string

	// Package is the Rego package, such as "policy.latest_tag".
	Package string
	Style   Style

	// Own marks a rule of the user's.
	Own bool

	When          []string
	ParamInfo     map[string]Param
	ExampleParams map[string]any
	KubeLinter    string

	// StandsFor is a category that is turned off or ignored with this rule, as schema is with kube-linter's schema-validation.
	StandsFor string

	// Sensitive says that the line of a finding may hold a credential, and so is not shown.
	Sensitive bool

	// NeedsDeployer says that the rule finds nothing unless it is known who applies the object.
	NeedsDeployer bool

	// HasChecks says that the rule is meant to be used through its named checks.
	HasChecks bool

	// Folder holds the examples, and for a built-in rule its Rego.
	Folder fs.FS
	Dir    string
}

// Style says how a rule is run.
type Style int

// The styles.
const (
	// Contract rules define `findings` for one object.
	Contract Style = iota
	// Native rules are Go code.
	Native
	// Conftest rules define `deny`, `warn` or `violation`.
	Conftest
)

// Instance returns an enabled copy of the rule under another id.
func (r *Rule) Instance(id string) *Rule {
	instance := r.Clone()
	instance.ID, instance.Base, instance.Enabled = id, cmp.Or(r.Base, r.ID), true
	return instance
}

// Clone returns a copy whose settings can be changed.
func (r *Rule) Clone() *Rule {
	clone := *r
	clone.Params = map[string]any{}
	maps.Copy(clone.Params, r.Params)
	return &clone
}

// SetRemedy puts the user's remedy, if there is one, in place of the rule's.
func (r *Rule) SetRemedy(remedy string) {
	if remedy != "" {
		r.Remedy, r.RemedyChosen = remedy, true
	}
}

// IsAdvice reports whether the rule is about good practice, and not about what works.
func (r *Rule) IsAdvice() bool {
	return r.Category == "security" || r.Category == "reliability" || r.Category == "conventions"
}

// NeedsBase reports whether it is a built-in rule that judges a change, and so finds nothing without a base.
func (r *Rule) NeedsBase() bool {
	return r.Category == "update" && !r.Own
}

// isTemplate reports whether the rule is of no use until the user gives it parameters. Enabling its category leaves it off.
func (r *Rule) isTemplate() bool {
	return r.Base == "" && (r.HasChecks || len(r.ExampleParams) > 0 || r.CheckRequiredParams() != nil)
}

// Example returns the rule's "bad", "good" or "base" manifests, or "" if it has none. The first two are changes to the base, if there is one.
func (r *Rule) Example(verdict string) string {
	for _, name := range []string{r.ID + "." + verdict + ".yaml", verdict + ".yaml"} {
		if text, err := fs.ReadFile(r.Folder, path.Join(r.Dir, name)); err == nil {
			return string(text)
		}
	}
	return ""
}
