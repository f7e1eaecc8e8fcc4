package source

import (
	"errors"
	"slices"
	"strings"
)

var errOffLimits = errors.New("it leads into .git, /proc or /sys, which may hold credentials")

// isOffLimits reports whether path leads to the files of git or of the kernel, and the user did not spell out that place.
func (t *Tree) isOffLimits(path string) bool {
	resolved := t.Real(path)
	asksForIt := func(named string) bool {
		if !holdsCredentials(named) && !Within(named, "/dev") {
			return false
		}
		named = t.Real(named)
		return Within(resolved, named) && !holdsCredentials(Below(resolved, named))
	}
	return holdsCredentials(resolved) && !asksForIt(t.working) && !slices.ContainsFunc(t.named, asksForIt)
}

func holdsCredentials(path string) bool {
	isGit := func(step string) bool { return strings.EqualFold(step, ".git") }
	return Within(path, "/proc") || Within(path, "/sys") || strings.Contains(strings.ToLower(path), ".git") && slices.ContainsFunc(segments(path), isGit)
}

// MayWrite fails for a path that links in the repository, or its config, would turn to a place that a run must not touch.
func (t *Tree) MayWrite(path string) error {
	if _, err := t.Stat(path); errors.Is(err, errOutside) {
		return err
	}
	if t.isOffLimits(path) {
		return errOffLimits
	}
	return nil
}
