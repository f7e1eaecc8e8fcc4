package helm

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// mayRefer spares the merging of values that can hold none of the keys that lib/relations/values.rego reads.
var mayRefer = regexp.MustCompile(`Refs?\b|existing[A-Z]|[a-z]Class|claimName|cluster-issuer|persistence`)

// given returns what a chart that is not at hand gets as values, as an object that rules can judge, or nil.
// key names the dependency that gets them, and is empty for the release's own chart.
func (j *rendering) given(key string) *manifest.Object {
	values := j.Values
	if j.chart != nil && !j.NoDefaults {
		file := path.Join(j.chart.top.Folder, "values.yaml")
		defaults := TextLayer(worker.YAML, string(j.chart.contents[file]), file)
		defaults.locate = func(field manifest.Path) (manifest.Location, bool) { return j.chart.locate(file, field) }
		values = slices.Concat(Values{defaults}, values)
	}
	if !slices.ContainsFunc(values, func(layer Layer) bool { return !layer.inline && mayRefer.MatchString(layer.Text) }) {
		return nil
	}
	merged, err := worker.Merge(values.layers())
	if err != nil {
		return nil // That is reported with the release.
	}
	if key != "" {
		merged = map[string]any{key: merged[key]}
	}
	object := manifest.NewObject(map[string]any{
		"apiVersion": "crosscheck/v1", "kind": "ChartValues", "metadata": map[string]any{"name": j.Name}, "values": merged,
	}, valuesOrigin{values})
	object.Namespace = j.Namespace
	// Inline values are judged in the object that holds them.
	for _, layer := range values {
		if layer.inline {
			for _, field := range manifest.PathsOf(parsedOnce(layer.Layer)(), func(string) bool { return true }) {
				object.Unknown = append(object.Unknown, manifest.Path{"values"}.Child(field...))
			}
		}
	}
	return object
}

// Holding returns an object that has the merged values under "values", and can locate them. It is nil unless they mention a key.
func (v Values) Holding(key string) *manifest.Object {
	if !slices.ContainsFunc(v, func(layer Layer) bool { return strings.Contains(layer.Text, key) }) {
		return nil
	}
	merged, _ := worker.Merge(v.layers()) // A fault is reported with the release.
	return manifest.NewObject(map[string]any{"values": merged}, valuesOrigin{v})
}

// valuesOrigin finds the fields below "values" in the layers that set them.
type valuesOrigin struct{ values Values }

func (o valuesOrigin) Locate(at manifest.Path) manifest.Location {
	for depth := len(at); depth > 0; depth-- {
		if location, found := o.values.locate(at[1:depth]); found {
			return location
		}
	}
	return manifest.Location{}
}
