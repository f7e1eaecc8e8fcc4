// Package render holds what the renderers of charts, kustomizations and Flux clusters share.
package render

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// Output is what a renderer made.
type Output struct {
	// Parts holds the objects. Parts are applied separately, so one may repeat an object of another.
	Parts [][]*manifest.Object

	Findings []manifest.Finding

	// Incomplete says that some objects are missing, or cannot be told by name or label.
	Incomplete bool

	// Files lists the real paths of the files that were used.
	Files []string
}

// Objects returns those of all parts.
func (o *Output) Objects() []*manifest.Object {
	return slices.Concat(o.Parts...)
}

// Fail records findings about input that did not load.
func (o *Output) Fail(findings ...manifest.Finding) {
	o.Findings = append(o.Findings, findings...)
	o.Incomplete = o.Incomplete || len(findings) > 0
}

// Add takes in all of other.
func (o *Output) Add(other Output) {
	o.Parts = append(o.Parts, other.Parts...)
	o.Findings = append(o.Findings, other.Findings...)
	o.Files = append(o.Files, other.Files...)
	o.Incomplete = o.Incomplete || other.Incomplete
}

// FromParsed is the output of a file that needs no rendering.
func FromParsed(result parse.Result) Output {
	return Output{
		Parts:    [][]*manifest.Object{result.Objects},
		Findings: result.Findings,
		// A repeated key loses no object.
		Incomplete: slices.ContainsFunc(result.Findings, func(finding manifest.Finding) bool { return finding.Rule != parse.RuleDuplicateKey }),
	}
}

// Guard calls a library. A panic becomes an error, and work is left behind when ctx ends,
// so the caller may read what work writes only if there is no error.
func Guard(ctx context.Context, work func() error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("the library crashed: %v", cause)
			}
		}()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

const maxMessage = 600

var spaces = regexp.MustCompile(`\s+`)

// OneLine fits a library's message into a finding.
func OneLine(message string) string {
	message = strings.TrimRight(strings.TrimSpace(spaces.ReplaceAllString(message, " ")), ".")
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage/2]+" … "+message[len(message)-maxMessage/2:], "")
	}
	return message
}
