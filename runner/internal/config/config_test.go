package config_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/config"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// apply reads one config file at the top of a repository.
func apply(name, text string, enable ...string) (*catalog.Catalog, error) {
	rules, err := catalog.BuiltIn()
	if err != nil {
		return nil, err
	}
	settings, err := config.Load(source.New(fstest.MapFS{"repo/.git/HEAD": {}, "repo/" + name: {Data: []byte(text)}}, "/repo"), "")
	if err != nil {
		return nil, err
	}
	return rules, settings.Apply(rules, enable, nil)
}

func TestWhichRulesAreOn(t *testing.T) {
	const own, kubeLinter = ".crosscheck.yaml", ".kube-linter.yaml"
	for name, test := range map[string]struct{ file, text, flag, on, off string }{
		"a rule beats its category":    {own, "enable: [host-network]\ndisable: [security]", "", "host-network", "ssh-port"},
		"off beats on":                 {own, "enable: [ssh-port]\ndisable: [ssh-port]", "", "", "ssh-port"},
		"a flag beats the file":        {own, "disable: [ssh-port]", "ssh-port", "ssh-port", ""},
		"a category without templates": {own, "enable: [conventions]", "", "required-label-owner", "required-label"},
		"parameters turn a rule on":    {own, "rules: {required-label: {params: {key: team}}}", "", "required-label", ""},
		"an instance":                  {own, "rules: {team: {rule: required-label, params: {key: team}}}", "", "team", "required-label"},
		"a list that is commented out": {own, "disable:\n# - ssh-port", "", "ssh-port", ""},
		"kube-linter, with no defaults": {
			kubeLinter, "checks: {doNotAutoAddDefaults: true, include: [host-network]}", "", "host-network object-name mismatching-selector", "latest-tag",
		},
		"kube-linter's custom check": {kubeLinter, "customChecks: [{name: telnet, template: ports, params: {port: 23}}]", "", "telnet ssh-port", ""},
	} {
		t.Run(name, func(t *testing.T) {
			rules, err := apply(test.file, test.text, strings.Fields(test.flag)...)
			if err != nil {
				t.Fatal(err)
			}
			on := strings.Fields(test.on)
			for _, id := range slices.Concat(on, strings.Fields(test.off)) {
				if got := rules.Rule(id).Enabled; got != slices.Contains(on, id) {
					t.Errorf("%s: enabled is %v", id, got)
				}
			}
		})
	}
}

func TestMistakesAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"enabel: [ssh-port]":                     "1:1: unknown key `enabel`; did you mean `enable`?",
		"kubernetesVersion: 1.34":                "1:1: `kubernetesVersion`: got number, want string; quote it",
		"disable:\n- ssh-prot":                   "2:3: unknown rule `ssh-prot`; did you mean `ssh-port`?",
		"enable:\n- required-label":              "2:3: rule required-label needs the parameter `key`; set it under `rules` in the config",
		"rules:\n  mine: {rule: security}":       "2:10: an instance is of one rule, not of a category",
		"ignore:\n- {reason: x}":                 "2:4: an ignore needs a reason, and rules, paths, kinds, namespaces or names",
		"ignore:\n- {reason: x, rules: []}":      "2:4: an ignore needs a reason, and rules, paths, kinds, namespaces or names",
		"ignore:\n- {reason: x, names: ['[ab']}": "2:4: `[ab` is not a valid glob",
	} {
		if _, err := apply(".crosscheck.yaml", text); err == nil || err.Error() != ".crosscheck.yaml:"+want {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestPathsCountFromTheConfig(t *testing.T) {
	files := fstest.MapFS{"repo/ci/check.yaml": {Data: []byte("crds: [../crds, /opt/crds]\nbaseline: old.json\ncharts: [{path: shop, values: [prod.yaml]}]")}}
	settings, err := config.Load(source.New(files, "/repo"), "ci/check.yaml")
	if err != nil {
		t.Fatal(err)
	}
	got := slices.Concat(settings.CRDs, []string{settings.Baseline, settings.Charts[0].Path}, settings.Charts[0].Values)
	if want := []string{"crds", "/opt/crds", "ci/old.json", "ci/shop", "ci/prod.yaml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
