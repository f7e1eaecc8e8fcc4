package secret

import (
	"regexp"
	"sync"
)

// quotations match the places at which the errors of the YAML, JSON, Helm and kustomize libraries repeat their input.
// The first group is kept before the quotation and the second after it.
var quotations = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, pattern := range []string{
		`(anchor ').*(' (?:referenced|value contains itself))`,
		"(cannot (?:unmarshal|decode) !\\S* `).*?(` (?:into|as a))",
		`(invalid map key: ).*()`,
		`(unsupported map key of type: .*?, key: ).*()`,
		`(invalid character ').{1,6}?(')`,
		`(line )\[\d[\d …]*\]?()`,
		`(invalid utf8 bytes: ).*()`,
		`(key (?:map )?").*(" has no value)`,
	} {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
})

// Unquoted returns a message without what a library has quoted from its input, which may be bound for a Secret.
func Unquoted(message string) string {
	for _, quotation := range quotations() {
		message = quotation.ReplaceAllString(message, "${1}"+Hidden+"${2}")
	}
	return message
}
