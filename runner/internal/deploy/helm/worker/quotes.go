package worker

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

var (
	// pointer matches the parts of an error that say where it happened.
	pointer = regexp.MustCompile(`\S+/templates/\S+:\d+|executing "[^"]*" at <.*?>:`)
	quoted  = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|`[^`]*`")
)

// libraryWords are those of the errors of Go's templates, which stay readable even if a value is spelt the same.
const libraryWords = "nil pointer evaluating interface wrong type for value; expected string; got float64 error calling can't evaluate field " +
	"range iterate over invalid execution template associated with function not defined true false"

// withoutValues hides what an error repeats of the values and files, since any of them may be bound for a Secret.
// What the templates themselves spell out is no secret.
func (j *job) withoutValues(message string, values any, prepared sources) string {
	public := []string{libraryWords}
	for _, template := range prepared {
		public = append(public, string(template.file.Data))
	}
	given := leavesOf(values)
	for _, file := range j.chart.Files {
		given = append(given, string(file.Data))
	}
	isIn := func(texts []string, part string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
	}
	var repeated []string
	for _, text := range given {
		text = strings.TrimSpace(strings.TrimPrefix(text, stepInData))
		for _, form := range []string{text, strings.ToUpper(text), strings.ToLower(text), base64.StdEncoding.EncodeToString([]byte(text))} {
			if strings.Contains(message, form) {
				repeated = append(repeated, form)
			}
		}
	}
	for _, quotation := range quoted.FindAllString(message, -1) {
		text, err := strconv.Unquote(quotation)
		if err != nil {
			text = quotation[1 : len(quotation)-1]
		}
		if isIn(given, text) {
			repeated = append(repeated, text)
		}
	}
	veil := secret.NewVeil(slices.DeleteFunc(repeated, func(text string) bool { return isIn(public, text) })...)
	var hidden strings.Builder
	done := 0
	for _, span := range pointer.FindAllStringIndex(message, -1) {
		hidden.WriteString(veil.Text(message[done:span[0]]) + message[span[0]:span[1]])
		done = span[1]
	}
	return hidden.String() + veil.Text(message[done:])
}

func leavesOf(value any) (leaves []string) {
	switch value := value.(type) {
	case common.Values:
		return leavesOf(map[string]any(value))
	case map[string]any:
		for _, field := range value {
			leaves = append(leaves, leavesOf(field)...)
		}
	case []any:
		for _, item := range value {
			leaves = append(leaves, leavesOf(item)...)
		}
	default:
		return []string{fmt.Sprint(value)}
	}
	return leaves
}
