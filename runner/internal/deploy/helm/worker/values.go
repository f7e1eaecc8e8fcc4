package worker

import (
	"fmt"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/strvals"

	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// Syntax is the way in which a Layer is written.
type Syntax int

// The syntaxes, which are those of Helm's --values, --set, --set-string and --set-literal.
const (
	YAML Syntax = iota
	Set
	SetString
	SetLiteral
)

// Layer overrides some of a chart's values.
type Layer struct {
	Syntax Syntax
	Text   string
	// Name says what it is in an error, such as "the values file live.yaml".
	Name string
}

// Merge gives the values that the layers make, the weakest first. It prints nothing, and so needs no sandbox.
func Merge(layers []Layer) (map[string]any, error) {
	merged := map[string]any{}
	for _, layer := range layers {
		var err error
		switch layer.Syntax {
		case YAML:
			var values map[string]any
			if err = parse.CheckSize(layer.Text); err == nil {
				values, err = loader.LoadValues(strings.NewReader(layer.Text))
			}
			merged = loader.MergeMaps(merged, values)
		case Set:
			err = strvals.ParseInto(layer.Text, merged)
		case SetString:
			err = strvals.ParseIntoString(layer.Text, merged)
		case SetLiteral:
			err = strvals.ParseLiteralInto(layer.Text, merged)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot parse %s: %w", layer.Name, err)
		}
	}
	return merged, nil
}
