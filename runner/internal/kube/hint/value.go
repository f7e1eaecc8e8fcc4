package hint

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// ExpandRemedy is the fix for a value in which Unexpanded finds something.
const ExpandRemedy = "Check the manifests after they have been rendered, or write the value out."

var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{.*?\}\}|\$\{[^}]*\}+|\$\([\w.-]+\)|^\$[A-Z_]\w*$`)
})

// Unexpanded names the variable or template action that value still holds, or returns "".
func Unexpanded(value any, secret bool) string {
	text, _ := value.(string)
	found := placeholder().FindString(text)
	if found == "" {
		return ""
	}
	sort := "variable"
	if strings.HasPrefix(found, "{{") {
		sort = "template"
	}
	if secret {
		return "an unexpanded " + sort
	}
	return "the unexpanded " + sort + " " + Shorten(found)
}

// Describe names a value and its type. It gives only the type of a secret value.
func Describe(value any, secret bool) string {
	var sort string
	switch value.(type) {
	case nil:
		return "null"
	case map[string]any:
		return "a map"
	case []any:
		return "a list"
	case string:
		sort = "string"
	case bool:
		sort = "boolean"
	default:
		sort = "number"
	}
	if secret {
		return "a " + sort
	}
	return "the " + sort + " " + Literal(value)
}

// Literal spells a scalar as YAML would, on one short line.
func Literal(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(Shorten(value))
	}
	return Shorten(fmt.Sprint(value))
}

// Shorten cuts text to a length that suits a message.
func Shorten(text string) string {
	const longest = 80
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		return short + "…"
	}
	return text
}

// Subject names the field at path by its last key and the indexes after it, such as args[0].
func Subject(path manifest.Path) string {
	for i := len(path) - 1; i >= 0; i-- {
		if key, isKey := path[i].(string); isKey {
			return "`" + Shorten(key) + path[i+1:].String() + "`"
		}
	}
	return "the object"
}

// List joins words for a sentence, and cuts a long list short.
func List(words []string) string {
	const most = 12
	if len(words) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:most], ", "), len(words)-most)
	}
	return strings.Join(words, ", ")
}
