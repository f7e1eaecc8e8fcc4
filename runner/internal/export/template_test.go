package export

import (
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

func TestBuiltInTemplatesCompileInTheOldestGatekeeper(t *testing.T) {
	rules, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	workloads, err := catalog.BuiltInWorkloads()
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Catalog: rules, Settings: catalog.Settings{Workloads: workloads}, SyncSecrets: true}
	modules, err := regoOf(options, rules.All()...)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules.All() {
		if rule.Base != "" || whyRunnerOnly(rule) != "" {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			if prepared := prepare(options, rule, rule.ID, modules); prepared.objection == "" {
				if err := prepared.code.verify(); err != nil {
					t.Error(err)
				}
			} else if rule.Category != "invalid" {
				t.Errorf("it is left out because %s", prepared.objection)
			}
		})
	}
}
