package helm

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ruleUnused = "unused-value"

// ownValues is the values.yaml of a chart of the user's, in which they also set the values of its sub-charts.
func (j *rendering) ownValues() Values {
	if j.chart == nil || j.chart.top == nil || !j.isOwnChart() {
		return nil
	}
	name := path.Join(j.chart.top.Folder, "values.yaml")
	return Values{FileLayer(j.Loader.Tree, name, j.chart.contents[name])}
}

func (j *rendering) isOwnChart() bool {
	return j.Loader.Tree.IsFolder(j.Path) && !j.Loader.Cache.Holds(j.Path)
}

// aimsOfValues makes an aim of each key, since a file may serve several charts. A key is then a mistake only if it does nothing in all of them.
func (j *rendering) aimsOfValues() (aims []deploy.Aim) {
	layers := j.Values
	if len(j.idle) > 0 {
		layers = slices.Concat(j.ownValues(), layers)
	}
	for i, layer := range layers {
		home, isShared := layer.home()
		isShared = isShared && i >= len(layers)-len(j.Values)
		if !isShared && len(j.idle) == 0 {
			continue
		}
		var visit func(values map[string]any, parent manifest.Path)
		visit = func(values map[string]any, parent manifest.Path) {
			for _, key := range slices.Sorted(maps.Keys(values)) {
				field := parent.Child(key)
				aim := deploy.Aim{Key: "value " + field.String() + " of " + home}
				if i := slices.IndexFunc(j.idle, func(stray worker.Stray) bool { return slices.Equal(stray.Path, field) }); i >= 0 {
					aim.Missed = j.unused(layer, j.idle[i])
				} else {
					visit(manifest.Map(values[key]), field)
				}
				if isShared || aim.Missed != nil {
					aims = append(aims, aim)
				}
			}
		}
		visit(parsedOnce(layer.Layer)(), nil)
	}
	return aims
}

// home names where a layer is written, and says whether other releases may get their values from there too.
func (l Layer) home() (name string, isShared bool) {
	if object := l.object; object != nil {
		// A template often gives the same values to every Application or release that it makes.
		if _, isStamped := object.Origin.(manifest.Stamped); isStamped || object.Delivery.Again != nil {
			return object.Delivery.Unit + " " + l.Name, true
		}
	}
	return l.holder + " " + l.Name, l.file != "" || l.locate == nil || l.object != nil && l.object.Kind == "ConfigMap"
}

var definesAnchor = regexp.MustCompile(`: +&`)

// unused returns the finding for a key that does nothing. It is nil for a key that holds a YAML anchor, since aliases use it.
func (j *rendering) unused(layer Layer, stray worker.Stray) *manifest.Finding {
	field := manifest.Path(stray.Path)
	finding := &manifest.Finding{
		Rule: ruleUnused, OfLoading: true, Location: manifest.Location{File: j.Loader.Tree.Name(j.chart.anchor)},
		Message: fmt.Sprintf("the value `%s` does nothing: chart %s has no such key, and renders the same without it", field, stray.Chart),
	}
	if stray.Meant != "" {
		finding.Message += fmt.Sprintf("; did you mean `%s`?", stray.Meant)
	}
	if layer.locate != nil {
		finding.Location, _ = layer.locate(field)
	}
	if object := layer.object; object != nil && object.Kind != "" {
		finding.Object, finding.Path = object, layer.path
		if layer.path.Child(field...).Lookup(object.Value) != nil {
			finding.Path = layer.path.Child(field...)
		}
	}
	if definesAnchor.MatchString(finding.Location.Excerpt) {
		return nil
	}
	// The value may be bound for a Secret.
	finding.Location.Excerpt = ""
	if finding.Location.SetAt != nil {
		finding.Location = *finding.Location.SetAt
		finding.Location.Excerpt = ""
	}
	return finding
}
