package custom

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// describe words a library's refusal of value, which lies at path.
func describe(refusal *field.Error, path manifest.Path, value any) string {
	subject, detail := hint.Subject(path), oneLine(refusal.Detail)
	if _, rest, ok := strings.Cut(" "+detail, " in body "); ok {
		detail = strings.Replace(rest, "should", "must", 1)
	}
	switch refusal.Type {
	case field.ErrorTypeRequired:
		return join(subject+" is required", detail)
	case field.ErrorTypeForbidden:
		return join(subject+" is not allowed here", detail)
	case field.ErrorTypeDuplicate:
		repeated, _ := json.Marshal(refusal.BadValue) // it was read from JSON
		return fmt.Sprintf("%s repeats an earlier item's %s", subject, hint.Shorten(string(repeated)))
	case field.ErrorTypeNotSupported:
		return describeEnum(subject, detail, value)
	case field.ErrorTypeTooLong:
		if text, isText := value.(string); isText {
			return fmt.Sprintf("%s has %d characters, and %s", subject, utf8.RuneCountInString(text), strings.TrimSuffix(detail, " bytes"))
		}
	case field.ErrorTypeTooMany:
		return fmt.Sprintf("%s has %v items, and %s", subject, refusal.BadValue, strings.TrimSuffix(detail, " items"))
	case field.ErrorTypeTypeInvalid:
		detail, _, _ = strings.Cut(detail, `: "`)
		if _, isText := value.(string); isText {
			detail = strings.Replace(detail, "be of type", "have the format", 1)
		}
		return fmt.Sprintf("%s %s, not %s", subject, detail, hint.Describe(value, false))
	}
	if isScalar(value) {
		subject += " is " + hint.Literal(value)
		if strings.HasPrefix(detail, "must ") {
			return subject + ", but " + detail
		}
	} else if strings.HasPrefix(detail, "must ") {
		return subject + " " + detail
	}
	return join(subject, detail)
}

// supportedValues reads those of an enum from the library's refusal.
func supportedValues(detail string) (quoted, allowed []string) {
	rest := strings.TrimPrefix(detail, "supported values: ")
	for {
		literal, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return quoted, allowed
		}
		text, _ := strconv.Unquote(literal)
		quoted, allowed = append(quoted, literal), append(allowed, text)
		rest = strings.TrimPrefix(rest[len(literal):], ", ")
	}
}

// enumEdit mends a value that differs from one of an enum only in its case.
func enumEdit(refusal *field.Error, path manifest.Path, value any) *manifest.Edit {
	text, _ := value.(string)
	_, allowed := supportedValues(refusal.Detail)
	allowed = slices.DeleteFunc(allowed, func(other string) bool { return !strings.EqualFold(other, text) })
	if refusal.Type != field.ErrorTypeNotSupported || len(allowed) != 1 || allowed[0] == text {
		return nil
	}
	return &manifest.Edit{Path: path, Value: allowed[0]}
}

func describeEnum(subject, detail string, value any) string {
	quoted, allowed := supportedValues(detail)
	text, isText := value.(string)
	if !isText {
		return fmt.Sprintf("%s must be one of %s, not %s", subject, hint.List(allowed), hint.Describe(value, false))
	}
	message := fmt.Sprintf("%s must be one of %s, not %s", subject, hint.List(quoted), hint.Literal(value))
	if meant := hint.Closest(text, allowed, hint.Loose); meant != "" {
		message += fmt.Sprintf(": did you mean %q?", meant)
	}
	return message
}

// describeRule keeps the rule's own message whole.
func describeRule(refusal *field.Error, path manifest.Path, value any) string {
	subject, detail := hint.Subject(path), oneLine(refusal.Detail)
	if isScalar(value) {
		subject += " is " + hint.Literal(value)
	}
	if detail == "" {
		detail = strings.ToLower(refusal.Type.String()) // the library drops the message of a FieldValueDuplicate rule
	}
	if len(path) == 0 {
		return detail
	}
	return join(subject, detail)
}

func isScalar(value any) bool {
	switch value.(type) {
	case string, bool, int64, float64:
		return true
	}
	return false
}

func join(subject, detail string) string {
	if detail == "" {
		return subject
	}
	return subject + ": " + detail
}

// oneLine also drops the picture of the source that follows a CEL compiler's error.
func oneLine(text string) string {
	text, _, _ = strings.Cut(text, "\n |")
	return strings.Join(strings.Fields(text), " ")
}
