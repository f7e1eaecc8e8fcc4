package decode

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// matchLabels is often written in a selector that is a plain map.
const matchLabels = "matchLabels"

var expectations = map[shape.Type]string{
	shape.Object:      "a map",
	shape.List:        "a list",
	shape.String:      "a string",
	shape.Boolean:     "true or false",
	shape.Integer:     "an integer",
	shape.Number:      "a number",
	shape.IntOrString: "an integer or a string",
	shape.Quantity:    "a quantity such as 250m, 2 or 512Mi",
	shape.Bytes:       "base64 text",
	shape.Time:        "a time such as 2025-01-31T09:00:00Z",
	shape.MicroTime:   "a time such as 2025-01-31T09:00:00.000000Z",
	shape.Duration:    "a duration such as 1h30m",
}

// A repair is the reading of a mistyped value. Any of its parts may be missing.
type repair struct {
	value  any
	advice string
	remedy string
	// edit is set where the reading is certain. Its Path is left out.
	edit *manifest.Edit
}

// wrongType reports value, and returns what was plainly meant by it, or nil.
func (w *walker) wrongType(value any, node *shape.Node) any {
	if !w.mistake() {
		return nil
	}
	path, secret := w.path(), w.Object.IsSecret()
	expected, found := expectations[node.Type], hint.Describe(value, secret)
	var fix repair
	switch cause := hint.Unexpanded(value, secret); {
	case cause != "":
		found, fix.remedy = cause, hint.ExpandRemedy
	case node.Type == shape.List:
		fix = w.repairList(value, node)
	case node.Type == shape.Object:
		fix = w.repairObject(value, node)
	case node.Type == shape.Bytes:
		fix = w.repairBytes(path)
	case node.Type == shape.Quantity:
		fix = repairQuantity(value, path, secret)
	case isOutOfRange(value, node):
		expected = "an integer of at most 64 bits"
		if node.Narrow {
			expected = fmt.Sprintf("an integer from %d to %d", math.MinInt32, math.MaxInt32)
		}
	default:
		fix = w.repairScalar(value, node, path)
	}
	message := fmt.Sprintf("%s must be %s, not %s", hint.Subject(w.Base.Child(path...)), expected, found)
	if _, isText := value.(string); isText && secret && node.Type == shape.Bytes && fix.remedy != hint.ExpandRemedy {
		message = hint.Subject(path) + " is not valid base64"
	}
	if fix.advice != "" {
		message += ": " + fix.advice
	}
	if fix.edit != nil {
		fix.edit.Path = w.Base.Child(path...)
	}
	w.report(manifest.Finding{Rule: RuleWrongType, Message: message, Remedy: fix.remedy, Path: path, Explains: []manifest.Path{path}, Edit: fix.edit})
	return fix.value
}

func isOutOfRange(value any, node *shape.Node) bool {
	number, isFloat := value.(float64)
	_, isInteger := value.(int64)
	whole := isInteger || (isFloat && number == math.Trunc(number))
	return whole && (node.Type == shape.Integer || node.Type == shape.IntOrString)
}

func (w *walker) repairScalar(value any, node *shape.Node, path manifest.Path) repair {
	wantsText := node.Type == shape.String || node.Type == shape.IntOrString
	switch value := value.(type) {
	case string:
		return unquote(value, node, path)
	case bool:
		if wantsText {
			return repair{strconv.FormatBool(value), "quote it", "Put the value in quotes. Without them, YAML reads true, false, yes, no, on, off, y and n as booleans.", &manifest.Edit{Quote: true}}
		}
	case int64, float64:
		if node.Type == shape.String {
			return repair{fmt.Sprint(value), "quote it", "Put the value in quotes. Without them, YAML reads it as a number.", &manifest.Edit{Quote: true}}
		}
	case map[string]any:
		if wantsText && len(path) > 1 && path[len(path)-1] == matchLabels {
			w.hoist(path[:len(path)-1], value, node)
			return repair{advice: "this selector is a plain map of labels", remedy: "Remove the `matchLabels` line, and move its labels up a level.", edit: w.unwrap(path)}
		}
		if node.Type == shape.String && len(value) == 1 {
			return repair{advice: "quote it if it is text, since YAML reads `a: b` and `{a}` as maps"}
		}
	case []any:
		if len(value) == 1 && accepts(node, value[0]) {
			return repair{value: value[0], advice: "write the one value without a dash or brackets"}
		}
	}
	return repair{}
}

// hoist makes labels the whole of the selector at path.
func (w *walker) hoist(path manifest.Path, labels map[string]any, label *shape.Node) {
	decoded, _ := w.try(labels, &shape.Node{Type: shape.Object, Elem: label})
	w.moves = append(w.moves, move{to: path, value: decoded})
}

func unquote(text string, node *shape.Node, path manifest.Path) repair {
	var meant any
	isCertain := true
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		// Without quotes a leading zero makes it octal, as a file mode and nothing else is meant to be.
		isOctal, isMode := len(text) > 1 && text[0] == '0', strings.HasSuffix(strings.ToLower(manifest.Text(path[len(path)-1])), "mode")
		if isOctal {
			number, err = strconv.ParseInt(text, 8, 64)
		}
		meant, isCertain = number, err == nil && isOctal == isMode
	} else if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
		meant = number
	} else if lower := strings.ToLower(text); lower == "true" || lower == "false" {
		meant = lower == "true"
	}
	if !accepts(node, meant) {
		return repair{}
	}
	fix := repair{value: meant, advice: "remove the quotes", remedy: "Write the value without quotes."}
	if isCertain {
		fix.edit = &manifest.Edit{Value: meant}
	}
	return fix
}

var unitSpellings = map[string]string{
	"k": "Ki", "kb": "Ki", "ki": "Ki", "kib": "Ki", "mb": "Mi", "mi": "Mi", "mib": "Mi",
	"g": "Gi", "gb": "Gi", "gi": "Gi", "gib": "Gi", "t": "Ti", "tb": "Ti", "ti": "Ti", "tib": "Ti",
}

func repairQuantity(value any, path manifest.Path, secret bool) repair {
	fix := repair{remedy: "Write a number, with no space before one of the suffixes m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi or Ei."}
	text, _ := value.(string)
	unit := strings.TrimLeft(text, "0123456789.")
	if meant := unitSpellings[strings.ToLower(strings.TrimSpace(unit))]; meant != "" && unit != text && !secret {
		meant = strings.TrimSuffix(text, unit) + meant
		fix.advice = fmt.Sprintf("did you mean %s?", hint.Shorten(meant))
		// These are units of bytes.
		if isQuantity(meant) && !strings.HasSuffix(manifest.Text(path[len(path)-1]), "cpu") {
			fix.edit = &manifest.Edit{Value: meant}
		}
	}
	return fix
}

func (w *walker) repairBytes(path manifest.Path) repair {
	fix := repair{remedy: "Encode the value with `base64`."}
	if w.Object.IsSecret() && path.Within(manifest.Path{"data"}) {
		fix.remedy = "Encode the value with `base64`, or move it to `stringData`, which takes plain text."
	}
	return fix
}

func (w *walker) repairList(value any, node *shape.Node) repair {
	if item, mistakes := w.try(value, node.Elem); mistakes == 0 {
		fix := repair{advice: "start each item with `- `", remedy: "Put a dash before the item, even when it is the only one."}
		if fields, isMap := value.(map[string]any); isMap && len(fields) == 0 {
			return repair{advice: "write an empty list as []"}
		}
		fix.value = []any{item}
		return fix
	}
	fields, isMap := value.(map[string]any)
	if !isMap || node.Elem.Fields["name"] == nil {
		return repair{}
	}
	if _, named := fields["name"]; named {
		return repair{advice: "start each item with `- `"}
	}
	if node.Elem.Fields["value"] != nil {
		return repair{advice: "write each entry as an item with `name` and `value`"}
	}
	return repair{advice: "write each entry as an item that starts with `- name:`"}
}

func (w *walker) repairObject(value any, node *shape.Node) repair {
	items, isList := value.([]any)
	if !isList {
		if len(node.Fields) == 0 {
			return repair{remedy: "Write each entry as `key: value` on a line of its own, with a space after the colon."}
		}
		if _, isText := value.(string); isText && len(node.Fields) == 1 && node.Fields["name"] != nil {
			return repair{value: map[string]any{"name": value}, advice: "write `name:` before it"}
		}
		return repair{remedy: "Write a map with some of these fields: " + hint.List(node.FieldNames()) + "."}
	}
	if len(items) == 0 {
		return repair{advice: "write an empty map as {}"}
	}
	merged := map[string]any{}
	for _, item := range items {
		fields, isMap := item.(map[string]any)
		repeats := slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(key string) bool { return merged[key] != nil })
		if !isMap || repeats {
			return repair{advice: "write each entry as `key: value`, without a dash"}
		}
		maps.Copy(merged, fields)
	}
	fix := repair{advice: "remove the dashes", remedy: "Write each entry as `key: value`, without a dash."}
	if decoded, mistakes := w.try(merged, node); mistakes == 0 {
		fix.value = decoded
	}
	return fix
}
