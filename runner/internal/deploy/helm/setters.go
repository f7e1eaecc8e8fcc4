package helm

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// setters finds which of a release's own values a rendered field comes from. Helm keeps no record
// of that, so it goes by the value, the keys on the way to it, and the words of the template's line.
type setters struct {
	values  Values
	merged  map[string]any
	entries []entry
	// release holds the release's name and namespace, which a field may have without any value giving it.
	release []string
	// subcharts holds the keys whose values a sub-chart sees as its own.
	subcharts []string
}

// entry is a value at any depth.
type entry struct {
	path manifest.Path
	text string
}

func (j *rendering) settersAmong(values Values) *setters {
	found := &setters{values: values, release: []string{j.Name, j.Namespace}}
	found.merged, _ = worker.Merge(values.layers()) // They have been rendered with.
	for _, dependency := range metadataOf(j.chart.top).Dependencies {
		if dependency != nil {
			found.subcharts = append(found.subcharts, cmp.Or(dependency.Alias, dependency.Name))
		}
	}
	var visit func(value any, path manifest.Path)
	visit = func(value any, path manifest.Path) {
		if len(path) > 0 {
			found.entries = append(found.entries, entry{path, spell(value)})
		}
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(value))) {
			visit(manifest.Map(value)[key], path.Child(key))
		}
		for index, item := range manifest.List(value) {
			visit(item, path.Child(index))
		}
	}
	visit(found.merged, nil)
	return found
}

// spell gives the same for a number and the string of it, since templates quote and unquote.
func spell(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	text, _ := json.Marshal(value) // The value came from JSON.
	return string(text)
}

var namesItsSource = regexp.MustCompile(`\.(Release|Chart)\.|\.Values\.`)

// distinctive is the length from which two equal strings are no coincidence.
const distinctive = 6

// find returns the place of the value that gives a field of a document, or nil. The document is the object
// of that name, or text in it. line is the template's, if it is known.
func (s *setters) find(document map[string]any, name string, field manifest.Path, line string) *manifest.Location {
	if len(s.entries) == 0 {
		return nil
	}
	path := s.likeliest(document, name, field, line)
	if path == nil {
		return nil
	}
	layer, location := s.values.setterOf(path)
	if location.SetAt != nil {
		location = *location.SetAt // The values were rendered too.
	}
	if layer == nil || layer.generated || location.Rendered {
		return nil
	}
	// A line in flow style may hold other values, which are bound for a Secret.
	if manifest.Text(document, "kind") == "Secret" || strings.ContainsAny(location.Excerpt, "{[") {
		location.Excerpt = ""
	}
	location.Span.Exact = false
	return &location
}

// likeliest scores each value that may have given the field, and returns the path of the best, or nil if there is no clear one.
func (s *setters) likeliest(document map[string]any, name string, field manifest.Path, line string) manifest.Path {
	value := field.Lookup(document)
	text, around := spell(value), spell(field[:len(field)-1].Lookup(document))
	_, isText := value.(string)
	var best []manifest.Path
	most := 0
	for _, each := range s.entries {
		equal, points := each.text == text, 0
		switch {
		case !equal && (!isText || len(each.text) < 2 || !strings.Contains(text, each.text)):
			continue
		case mentions(line, each.path), len(each.path) == 2 && slices.Contains(s.subcharts, manifest.Text(each.path[0])) && mentions(line, each.path[1:]):
			points = 2 + 2*sharedKeys(each.path, field)
		case !equal, namesItsSource.MatchString(line):
		case isText && len(text) >= distinctive && !slices.Contains(s.release, text):
			points = 1 + sharedKeys(each.path, field)
		case !slices.Contains(s.release, text):
			points = sharedKeys(each.path, field)
		}
		if points == 0 {
			continue
		}
		if len(each.path) > 1 && spell(each.path[:len(each.path)-1].Lookup(s.merged)) == around {
			points += 2
		}
		if slices.Equal(each.path, field) {
			points++
		}
		if points += s.closeness(each.path, name); points > most {
			best, most = nil, points
		}
		if points == most {
			best = append(best, each.path)
		}
	}
	if len(best) == 0 {
		return nil
	}
	// Several keys of one map may make up the value, as an image's repository and tag do.
	path := best[0]
	if len(best) > 1 {
		path = path[:len(path)-1]
	}
	if len(path) == 0 || slices.ContainsFunc(best, func(other manifest.Path) bool { return !other.Within(path) }) {
		return nil
	}
	return path
}

// closeness gives points to a value that stands under an object's name, for a chart that makes an object of each item of a list or map.
func (s *setters) closeness(path manifest.Path, name string) (points int) {
	for depth := 1; depth < len(path); depth++ {
		for _, label := range []string{manifest.Text(path[depth-1]), manifest.Text(s.merged, path[:depth].Child("name")...)} {
			if label == name {
				return 4
			} else if label != "" && strings.Contains("-"+name+"-", "-"+label+"-") {
				points = 1
			}
		}
	}
	return points
}

var lastSteps = regexp.MustCompile(`(\w*)\.(\w+)(?:[^\w.]|$)`)

// mentions reports whether a template's line reads a field that ends as path does.
func mentions(line string, path manifest.Path) bool {
	key, _ := path[len(path)-1].(string)
	parent := "Values"
	if len(path) > 1 {
		parent, _ = path[len(path)-2].(string)
	}
	for _, match := range lastSteps.FindAllStringSubmatch(line, -1) {
		// After a variable or the dot, the steps before are not known.
		if match[2] == key && (match[1] == parent || match[1] == "" || strings.Contains(line, "$"+match[1]+".")) {
			return true
		}
	}
	return false
}

// sharedKeys counts the keys at the end of two paths that are the same.
func sharedKeys(a, b manifest.Path) (count int) {
	for i := 1; i <= min(len(a), len(b)); i++ {
		ours, isKey := a[len(a)-i].(string)
		theirs, isOtherKey := b[len(b)-i].(string)
		if isKey != isOtherKey || ours != theirs {
			break
		}
		if isKey {
			count++
		}
	}
	return count
}
