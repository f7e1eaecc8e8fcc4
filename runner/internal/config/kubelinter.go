package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// kubeLinterConfig is decoded as kube-linter does it: keys in any case, and unknown ones ignored. file.into would heed their case.
type kubeLinterConfig struct {
	Checks struct {
		AddAllBuiltIn, DoNotAutoAddDefaults bool
		Include, Exclude, IgnorePaths       []string
	}
	CustomChecks []customCheck
}

type customCheck struct {
	Name, Description, Remediation, Template string
	Params                                   map[string]any
	Scope                                    struct{ ObjectKinds []string }
}

var customCheckName = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

func (c *Config) applyKubeLinter(rules *catalog.Catalog) error {
	file := c.kubeLinter
	var settings kubeLinterConfig
	data, err := json.Marshal(file.fields)
	if err = cmp.Or(err, json.Unmarshal(data, &settings)); err != nil {
		return fmt.Errorf("%s: %w", file.name, err)
	}
	checks := settings.Checks
	for _, name := range slices.Concat(kubeLinterDefaults, kubeLinterOptional) {
		if rule := rules.Rule(name); rule != nil && !isRefusal(rule) {
			rule.Enabled = checks.AddAllBuiltIn || (!checks.DoNotAutoAddDefaults && slices.Contains(kubeLinterDefaults, name))
		}
	}
	for index, check := range settings.CustomChecks {
		if err := c.addCustomCheck(rules, check, "customChecks", index); err != nil {
			return err
		}
	}
	for index, name := range checks.Include {
		if err := rules.Switch(name, true); err != nil {
			return file.at(err, "checks", "include", index)
		}
	}
	for _, name := range checks.Exclude {
		if rules.Rule(name) != nil {
			err = cmp.Or(err, rules.Switch(name, false))
		}
	}
	return cmp.Or(err, c.addIgnorePaths(checks.IgnorePaths))
}

// isRefusal reports whether the rule states what a cluster would refuse, which a choice among kube-linter's advice must not turn off.
func isRefusal(rule *catalog.Rule) bool {
	return slices.Contains([]string{"input", "schema", "invalid", "admission"}, rule.Category)
}

func (c *Config) addCustomCheck(rules *catalog.Catalog, check customCheck, path ...any) error {
	at := func(err error, steps ...any) error {
		return c.kubeLinter.at(err, manifest.Path(path).Child(steps...)...)
	}
	if !customCheckName.MatchString(check.Name) {
		return at(fmt.Errorf("the name %q must be made of letters, digits, - and _", check.Name), "name")
	}
	template, err := findTemplate(rules, check.Template)
	if err != nil {
		return at(err, "template")
	}
	rule := template.Instance(check.Name)
	if isKubeLinterCheck(template.ID) && len(template.ParamInfo) > 0 {
		// The template's own words speak of the built-in check's parameters, such as port 22.
		rule.Title, rule.Remedy = cmp.Or(check.Description, check.Name), "See this check in "+c.kubeLinter.name+"."
		rule.Description = rule.Title
	}
	rule.Description = cmp.Or(check.Description, rule.Description)
	rule.SetRemedy(check.Remediation)
	resetParams(rule)
	for _, name := range slices.Sorted(maps.Keys(check.Params)) {
		if err := rule.SetParam(name, check.Params[name]); err != nil {
			return at(err, "params", name)
		}
	}
	if len(check.Scope.ObjectKinds) > 0 {
		rule.Kinds = nil
	}
	for index, name := range check.Scope.ObjectKinds {
		kinds, known := objectKinds[name]
		if !known {
			return at(fmt.Errorf("unknown object kind `%s`%s", name, suggest.DidYouMean(name, slices.Collect(maps.Keys(objectKinds)))), "scope", "objectKinds", index)
		}
		rule.Kinds = append(rule.Kinds, kinds...)
	}
	// The name was free in kube-linter, so the check replaces a rule of ours that happens to have it.
	if taken := rules.Rule(rule.ID); taken != nil && taken.Style != catalog.Native && !isKubeLinterCheck(rule.ID) {
		rules.Replace(rule)
	} else {
		err = rules.Add(rule)
	}
	return at(cmp.Or(err, rule.CheckRequiredParams(), c.adoptKubeconform(rules, rule)))
}

func findTemplate(rules *catalog.Catalog, key string) (*catalog.Rule, error) {
	templates := rules.KubeLinterTemplates
	if template := templates[key]; template != nil {
		return template, nil
	}
	return nil, fmt.Errorf("unknown template `%s`%s", key, suggest.DidYouMean(key, slices.Collect(maps.Keys(templates))))
}

// resetParams starts a custom check from Go's zero values, as kube-linter does, and not from the built-in check's.
func resetParams(rule *catalog.Rule) {
	zeros := map[string]any{"string": "", "integer": 0, "boolean": false, "list": []any{}}
	for name := range rule.Params {
		if param := rule.ParamInfo[name]; !param.Own {
			rule.Params[name] = zeros[param.Type]
		}
	}
}

// adoptKubeconform carries the settings of a check on the kubeconform template over to the schema stage.
func (c *Config) adoptKubeconform(rules *catalog.Catalog, rule *catalog.Rule) error {
	if rule.StandsFor == "" {
		return nil
	}
	if version, _ := rule.Params["kubernetesVersion"].(string); version != "master" {
		c.KubernetesVersion = cmp.Or(c.KubernetesVersion, version)
	}
	if skipped := kindNames(rule.Params["skipKinds"]); len(skipped) > 0 {
		c.Ignore = append(c.Ignore, &suppress.Ignore{Rules: []string{rule.StandsFor}, Kinds: skipped, Location: c.kubeLinter.locate("customChecks")})
	}
	rejected := kindNames(rule.Params["rejectKinds"])
	if len(rejected) == 0 {
		return nil
	}
	template, err := findTemplate(rules, "disallowed-api-obj")
	if err != nil {
		return err
	}
	rejecting := template.Instance(rule.ID + "-rejected-kinds")
	resetParams(rejecting)
	return cmp.Or(rejecting.SetParam("kind", "^("+strings.Join(rejected, "|")+")$"), rules.Add(rejecting))
}

// kindNames reads a list of kinds, each of which may have its apiVersion in front.
func kindNames(list any) []string {
	items, _ := list.([]any)
	names := make([]string, len(items))
	for index, item := range items {
		text := fmt.Sprint(item)
		names[index] = text[strings.LastIndex(text, "/")+1:]
	}
	return names
}

func (c *Config) addIgnorePaths(globs []string) error {
	folder := c.tree.Abs(".")
	for index, glob := range globs {
		if rest, inHome := strings.CutPrefix(glob, "~/"); inHome {
			home, err := os.UserHomeDir()
			if err != nil {
				return c.kubeLinter.at(err, "checks", "ignorePaths", index)
			}
			glob = filepath.Join(home, rest)
		}
		location := c.kubeLinter.locate("checks", "ignorePaths", index)
		c.Ignore = append(c.Ignore, &suppress.Ignore{Paths: []string{filepath.ToSlash(glob)}, Working: folder, Folder: folder, Location: location})
	}
	return nil
}
