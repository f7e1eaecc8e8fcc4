package worker

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	chart "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Stray is a key of the user's that neither a chart's defaults nor its schema has.
type Stray struct {
	Path []any
	// Chart names the chart or sub-chart that it is given to. Meant is the key that was probably meant, if any.
	Chart, Meant string
}

// level is a map of a chart's values, with all that describes it.
type level struct {
	chart *chart.Chart
	// path leads to it from the release's values. The first top steps lead to the chart's.
	path     manifest.Path
	top      int
	defaults []map[string]any
	schemas  []*jsonschema.Schema
}

func (j *job) levelOf(c *chart.Chart, path manifest.Path, above ...map[string]any) level {
	at := level{chart: c, path: path, top: len(path), defaults: append(above, c.Values), schemas: expand(j.schemas[c])}
	for _, sub := range c.Dependencies() {
		// A library's templates usually merge its defaults into those of the chart that calls them.
		if sub.Metadata.Type == "library" {
			at.defaults = append(at.defaults, sub.Values)
		}
	}
	return at
}

// expand lists a schema and all that apply to the same value.
func expand(schemas ...*jsonschema.Schema) (all []*jsonschema.Schema) {
	for queue := slices.Clone(schemas); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next != nil && !slices.Contains(all, next) {
			all, queue = append(all, next), slices.Concat(queue, next.AllOf, next.AnyOf, next.OneOf, []*jsonschema.Schema{next.Ref, next.Then, next.Else})
		}
	}
	return all
}

// keys lists the names that are described. A map without any is free-form.
func (l level) keys() (keys []string) {
	for _, defaults := range l.defaults {
		keys = slices.AppendSeq(keys, maps.Keys(defaults))
	}
	for _, schema := range l.schemas {
		keys = slices.AppendSeq(keys, maps.Keys(schema.Properties))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (l level) child(key string) (below level, isKnown bool) {
	below = level{chart: l.chart, path: l.path.Child(key), top: l.top}
	for _, defaults := range l.defaults {
		if value, has := defaults[key]; has {
			below.defaults = append(below.defaults, manifest.Map(value))
		}
	}
	for _, schema := range l.schemas {
		below.schemas = append(below.schemas, expand(schemasOfKey(schema, key)...)...)
	}
	return below, len(below.defaults)+len(below.schemas) > 0
}

// schemasOfKey lists all the schemas that apply to one key of a map. Some may be nil.
func schemasOfKey(schema *jsonschema.Schema, key string) []*jsonschema.Schema {
	applying := []*jsonschema.Schema{schema.Properties[key]}
	for pattern, matched := range schema.PatternProperties {
		if pattern.MatchString(key) {
			applying = append(applying, matched)
		}
	}
	if len(applying) == 1 && applying[0] == nil {
		applying[0], _ = schema.AdditionalProperties.(*jsonschema.Schema)
	}
	return applying
}

// strays lists those among the values at a level. merged holds the release's values with the defaults.
func (j *job) strays(at level, given, merged map[string]any) (found []Stray) {
	isTop := len(at.path) == at.top
	// Templates read nothing of a part that is switched off.
	if !isTop && at.path.Child("enabled").Lookup(merged) == false {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		below, isKnown := at.child(key)
		sub := slices.IndexFunc(at.chart.Dependencies(), func(sub *chart.Chart) bool { return isTop && sub.Name() == key })
		switch {
		case sub >= 0 && at.chart.Dependencies()[sub].Metadata.Type != "library":
			if j.OwnChart && at.chart == j.chart {
				below.defaults = nil
			}
			found = append(found, j.strays(j.levelOf(at.chart.Dependencies()[sub], below.path, below.defaults...), manifest.Map(given[key]), merged)...)
		case given[key] == nil || j.isHelms(below.path) || isAside(key, isTop):
		case isKnown:
			found = append(found, j.strays(below, manifest.Map(given[key]), merged)...)
		case (isTop || len(at.keys()) > 0) && !mentions(at.chart, below.path[at.top:]):
			found = append(found, Stray{Path: below.path, Chart: at.chart.Name(), Meant: j.meant(at, key)})
		}
	}
	return found
}

// isAside picks the keys that are never reported: the usual names for YAML anchors, and names of labels and files, which users choose.
// A key that a slip has run together with its value may hold a secret, and is never named.
func isAside(key string, isTop bool) bool {
	return strings.HasPrefix(key, "x-") || strings.IndexAny(key, "._") == 0 || strings.ContainsAny(key, ":= ") || !isTop && strings.ContainsAny(key, "./")
}

// noteHelmsKeys notes the keys that Helm itself reads for dependencies. It must run before Helm drops the dependencies that are switched off.
func (j *job) noteHelmsKeys(c *chart.Chart) {
	for _, dependency := range c.Metadata.Dependencies {
		j.helmsKeys = append(j.helmsKeys, dependency.Name, dependency.Alias)
		for condition := range strings.SplitSeq(dependency.Condition, ",") {
			j.helmsKeys = append(j.helmsKeys, strings.TrimSpace(condition))
		}
	}
}

func (j *job) isHelms(path manifest.Path) bool {
	dotted := ""
	for _, step := range slices.Backward(path) {
		dotted = manifest.Text(step) + "." + dotted
		if slices.ContainsFunc(j.helmsKeys, func(key string) bool { return strings.HasPrefix(key+".", dotted) }) {
			return true
		}
	}
	return false
}

// mentions reports whether a chart knows a key all the same: a template reads it, or the defaults have it in a comment.
func mentions(c *chart.Chart, path manifest.Path) bool {
	key := manifest.Text(path[len(path)-1])
	parent := `Values\)?`
	if len(path) > 1 {
		parent = `(` + regexp.QuoteMeta(manifest.Text(path[len(path)-2])) + `\)?|[\s(]|\$\w+)`
	}
	name := regexp.QuoteMeta(key)
	reads, documents := regexp.MustCompile(parent+`\.`+name+`\b|"`+name+`"`), regexp.MustCompile(`#\s*`+name+`:`)
	for _, each := range append([]*chart.Chart{c}, c.Dependencies()...) {
		for _, file := range each.Raw {
			if each != c && each.Metadata.Type != "library" || !bytes.Contains(file.Data, []byte(key)) {
				continue
			}
			if strings.HasPrefix(file.Name, "templates/") && reads.Match(file.Data) || file.Name == "values.yaml" && documents.Match(file.Data) {
				return true
			}
		}
	}
	return false
}

// meant returns the key that was probably meant: a close spelling, or else the same key at another level, or else one that starts alike.
func (j *job) meant(at level, key string) string {
	const deepest, sharedStart = 4, 5
	keys := at.keys()
	for _, sub := range at.chart.Dependencies() {
		if len(at.path) == at.top {
			keys = append(keys, sub.Name())
		}
	}
	if name := hint.Closest(key, keys, hint.Loose); name != "" {
		return at.path.Child(name).String()
	}
	levels := []level{j.levelOf(at.chart, at.path[:at.top])}
	for range deepest {
		var next []level
		var matches []string
		for _, each := range levels {
			for _, name := range each.keys() {
				below, _ := each.child(name)
				next = append(next, below)
				if name == key || below.path[at.top:].String() == key {
					matches = append(matches, below.path.String())
				}
			}
		}
		levels = next
		if len(matches) == 1 {
			return matches[0]
		} else if len(matches) > 1 {
			break
		}
	}
	alike := slices.DeleteFunc(keys, func(name string) bool { return len(key) < sharedStart || !strings.HasPrefix(name, key[:sharedStart]) })
	if len(alike) == 1 {
		return at.path.Child(alike[0]).String()
	}
	return ""
}
