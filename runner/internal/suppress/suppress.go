package suppress

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// RuleUnused is the id under which an ignore that matches nothing is reported.
const RuleUnused = "unused-ignore"

const (
	ownPrefix        = "ignore.crosscheck/"
	kubeLinterPrefix = "ignore-check.kube-linter.io/"
	ignoreAll        = "kube-linter.io/ignore-all"
)

// Annotations lists the annotation keys that silence a rule.
func Annotations(rules *catalog.Catalog, rule *catalog.Rule) []string {
	keys := []string{ignoreAll}
	for _, name := range rules.NamesOf(rule) {
		keys = append(keys, ownPrefix+name, kubeLinterPrefix+name)
	}
	return keys
}

// Filter applies ignore annotations and the config's ignores, and remembers which were of use.
type Filter struct {
	rules     *catalog.Catalog
	workloads catalog.Workloads
	ignores   Ignores
	index     *index

	spellings map[string]spellings
	used      map[annotation]bool
}

type spellings struct {
	names, annotations []string
}

// annotation is an ignore as it is written, so that one in a base counts as used when any overlay uses it.
type annotation struct {
	kind, key string
	location  manifest.Location
}

// NewFilter returns a filter that has suppressed nothing yet.
func NewFilter(rules *catalog.Catalog, workloads catalog.Workloads, ignores Ignores) *Filter {
	return &Filter{rules: rules, workloads: workloads, ignores: ignores, index: newIndex(ignores), spellings: map[string]spellings{}, used: map[annotation]bool{}}
}

// Suppresses reports whether the user has silenced a located finding.
func (f *Filter) Suppresses(finding *manifest.Finding) bool {
	spelt, known := f.spellings[finding.Rule]
	if !known {
		rule := f.rules.Rule(finding.Rule)
		spelt = spellings{f.rules.NamesOf(rule), Annotations(f.rules, rule)}
		f.spellings[finding.Rule] = spelt
	}
	suppressed := f.index.cover(finding, spelt.names)
	for _, path := range f.annotationPaths(finding.Object) {
		annotations := manifest.Map(finding.Object.Value, path...)
		for _, key := range spelt.annotations {
			if _, present := annotations[key]; present {
				suppressed = true
				if f.rules.Rule(RuleUnused).Enabled {
					f.used[locate(finding.Object, path, key)] = true
				}
			}
		}
	}
	return suppressed
}

func locate(object *manifest.Object, annotations manifest.Path, key string) annotation {
	return annotation{kind: object.Kind, key: key, location: object.Origin.Locate(annotations.Child(key))}
}

func (f *Filter) annotationPaths(object *manifest.Object) []manifest.Path {
	if object == nil {
		return nil
	}
	paths := []manifest.Path{{"metadata", "annotations"}}
	if template := f.workloads[object.GroupKind()]; len(template) > 0 {
		paths = append(paths, template.Child("metadata", "annotations"))
	}
	return paths
}

// Unused reports the ignores that have suppressed nothing, except those of rules that are off.
func (f *Filter) Unused(objects []*manifest.Object) []manifest.Finding {
	var findings []manifest.Finding
	for _, ignore := range f.ignores {
		if !ignore.used.Load() && (len(ignore.Rules) == 0 || slices.ContainsFunc(ignore.Rules, f.isOnOrUnknown)) {
			findings = append(findings, manifest.Finding{Rule: RuleUnused, Message: "this ignore matches nothing", Location: ignore.Location})
		}
	}
	for _, object := range objects {
		for _, path := range f.annotationPaths(object) {
			annotations := manifest.Map(object.Value, path...)
			for _, key := range slices.Sorted(maps.Keys(annotations)) {
				name := strings.TrimPrefix(strings.TrimPrefix(key, ownPrefix), kubeLinterPrefix)
				if (name == key && key != ignoreAll) || !f.isOnOrUnknown(name) || f.used[locate(object, path, key)] {
					continue
				}
				message := fmt.Sprintf("annotation `%s` silences nothing", key)
				if _, err := f.rules.Select(name); err != nil {
					message += suggest.DidYouMean(name, f.rules.Names())
				}
				findings = append(findings, manifest.Finding{Rule: RuleUnused, Message: message, Object: object, Path: path.Child(key)})
			}
		}
	}
	return findings
}

func (f *Filter) isOnOrUnknown(name string) bool {
	rule := f.rules.Rule(name)
	return rule == nil || rule.Enabled
}
