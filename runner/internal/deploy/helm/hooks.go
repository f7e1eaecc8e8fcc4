package helm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

var events = []string{
	"pre-install", "post-install", "pre-delete", "post-delete", "pre-upgrade", "post-upgrade", "pre-rollback", "post-rollback", "test", "test-success",
}

// EventsOf lists those on which Helm applies a hook. An ordinary object has none.
func EventsOf(object *manifest.Object) (listed []string) {
	if written, isHook := (manifest.Path{"metadata", "annotations", manifest.HelmHook}).Lookup(object.Value).(string); isHook {
		for event := range strings.SplitSeq(written, ",") {
			listed = append(listed, strings.ToLower(strings.TrimSpace(event)))
		}
	}
	return listed
}

// withHooksApart makes a part of each hook that is applied, after one of all the ordinary objects.
func (j *rendering) withHooksApart(output deploy.Output) deploy.Output {
	objects := output.Objects()
	output.Parts = [][]*manifest.Object{nil}
	for _, object := range objects {
		listed := EventsOf(object)
		unknown := slices.IndexFunc(listed, func(event string) bool { return !slices.Contains(events, event) })
		switch {
		case listed == nil:
			output.Parts[0] = append(output.Parts[0], object)
		case unknown >= 0:
			output.Report(unknownHook(object, listed[unknown]))
		case j.SkipHooks, j.SkipTests && (slices.Contains(listed, "test") || slices.Contains(listed, "test-success")):
		default:
			output.Parts = append(output.Parts, []*manifest.Object{object})
		}
	}
	return output
}

func unknownHook(object *manifest.Object, event string) manifest.Finding {
	message := fmt.Sprintf("Helm knows no hook %q, and so never makes %s %q", event, object.Kind, object.Name)
	if meant, found := suggest.Nearest(event, events); found && event != "crd-install" {
		message += fmt.Sprintf("; did you mean %q?", meant)
	}
	return manifest.Finding{Rule: ruleHook, Message: message, Location: object.Origin.Locate(manifest.Path{"metadata", "annotations", manifest.HelmHook})}
}
