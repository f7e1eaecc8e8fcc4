package cluster

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const longestQuote = 500

// Quote makes one line of a policy's message, without the values of the Secrets among the objects that the policy has read.
func Quote(message string, read ...*manifest.Object) string {
	var values []string
	for _, object := range read {
		if object == nil || !object.IsSecret() {
			continue
		}
		for _, value := range manifest.Map(object.Decoded, "data") {
			plain, _ := base64.StdEncoding.DecodeString(manifest.Text(value))
			values = append(values, manifest.Text(value), string(plain))
		}
		for _, value := range manifest.Map(object.Decoded, "stringData") {
			values = append(values, manifest.Text(value), base64.StdEncoding.EncodeToString([]byte(manifest.Text(value))))
		}
	}
	// One value may be a part of another.
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			message = strings.ReplaceAll(message, value, "***")
		}
	}
	line := []rune(strings.Join(strings.Fields(message), " "))
	if len(line) > longestQuote {
		return string(line[:longestQuote]) + "..."
	}
	return string(line)
}
