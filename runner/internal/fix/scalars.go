package fix

import (
	"fmt"
	"regexp"

	"github.com/aymanbagabas/go-udiff"
	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// word matches text that needs no escape in any style of YAML or JSON.
var word = regexp.MustCompile(`^[\w./][\w./:-]*$`)

func isQuoted(scalar *yaml.Node) bool {
	return scalar.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
}

// plainValue is what text means without quotes.
func plainValue(text string) any {
	if documents := parse.Documents("", []byte(text)); len(documents) == 1 {
		value, _ := documents[0].Value()
		return value
	}
	return nil
}

// extent returns the offsets of a scalar that has no escapes, with its quotes.
func (d *document) extent(scalar *yaml.Node) (start, end int) {
	start = d.offsetOf(scalar)
	if end = start + len(scalar.Value); isQuoted(scalar) {
		end += len(`""`)
	}
	return start, end
}

// respell writes another value in place of a key or scalar, in the same quotes if it can have them.
func (d *document) respell(scalar *yaml.Node, value any) []udiff.Edit {
	start, end := d.extent(scalar)
	text, isText := value.(string)
	switch {
	case !isText && !d.parsed.IsJSON() && plainValue(scalar.Value) == value:
		text = scalar.Value // A file mode stays octal.
	case !isText:
		text = fmt.Sprint(value)
	case !word.MatchString(text):
		return nil
	case isQuoted(scalar):
		start, end = start+1, end-1
	case plainValue(text) != text:
		text = `"` + text + `"`
	}
	return []udiff.Edit{{Start: start, End: end, New: text}}
}

// quote only adds to the text, so that an edit to a Secret holds none of its value.
func (d *document) quote(scalar *yaml.Node) []udiff.Edit {
	start, end := d.extent(scalar)
	return []udiff.Edit{{Start: start, End: start, New: `"`}, {Start: end, End: end, New: `"`}}
}
