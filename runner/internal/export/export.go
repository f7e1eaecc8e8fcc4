// Package export writes the enabled rules for other hosts: conftest, any OPA, and Gatekeeper.
package export

import (
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// Options are the user's config, and the choices that only an export has.
type Options struct {
	Tree        *source.Tree
	Catalog     *catalog.Catalog
	Settings    catalog.Settings
	Ignores     suppress.Ignores
	Namespace   string
	PerDocument bool

	// CRDs tell Gatekeeper which version of a custom kind to sync.
	CRDs []*manifest.Object

	// SyncSecrets and DenyCrossObject are for Gatekeeper.
	SyncSecrets, DenyCrossObject bool
}

// Export is what to write, and what could not be.
type Export struct {
	// Files maps paths below the output folder to their content.
	Files map[string][]byte

	// Rules lists the ids of the rules that are in it.
	Rules []string

	// LeftOut lists the ids of the other enabled rules, by the reason.
	LeftOut map[string][]string

	// Notes tell of other settings that the host cannot honour.
	Notes []string

	// swept is a glob for the files that an earlier export of this kind may have left.
	swept string
}

// choose picks the enabled rules to export. objection returns why the host cannot run a rule, or "".
func choose(options Options, objection func(*catalog.Rule) string) (*Export, []*catalog.Rule) {
	export := &Export{Files: map[string][]byte{}, LeftOut: map[string][]string{}}
	var chosen []*catalog.Rule
	for _, rule := range options.Catalog.Enabled() {
		reason := whyRunnerOnly(rule)
		if reason == "" {
			reason = objection(rule)
		}
		if reason != "" {
			export.LeftOut[reason] = append(export.LeftOut[reason], rule.ID)
			continue
		}
		export.Rules, chosen = append(export.Rules, rule.ID), append(chosen, rule)
	}
	return export, chosen
}

// whyRunnerOnly returns "" for a rule that can find something on another host.
func whyRunnerOnly(rule *catalog.Rule) string {
	switch {
	case rule.NeedsBase():
		return "they judge a change, which only `runner test --base` shows them"
	case rule.NeedsDeployer:
		return "they depend on who applies an object, which only the runner knows"
	case rule.Style == catalog.Native:
		return "they are Go code, which only the runner has"
	}
	return ""
}
