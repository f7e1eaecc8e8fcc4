package report

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// gapWords gives each kind of gap, in the order of the report, what one is called and how one is closed that cannot be fetched.
var gapWords = []struct {
	kind         manifest.GapKind
	noun, remedy string
}{
	{manifest.GapChart, "chart", "its address is not known or cannot be fetched; for a dependency, run `helm dependency build` first"},
	{manifest.GapBase, "remote base", "pipe the build in: `kustomize build DIR | runner test -`"},
	{manifest.GapSource, "other source", "run `runner test` in that repository"},
	{manifest.GapGenerator, "generator", "pipe its output in: `COMMAND | runner test -`"},
	{manifest.GapValues, "value source", "pass a copy of the values with --values"},
	{manifest.GapEncrypted, "encrypted file", "run `git-crypt unlock` first"},
	{manifest.GapPolicy, "admission policy", "pass what it lacks with --known, or try `kubectl apply --dry-run=server`"},
}

func countOfKind(gaps []manifest.Gap, kind manifest.GapKind) (count int) {
	for index := range gaps {
		if gaps[index].Kind == kind {
			count++
		}
	}
	return count
}

func countGaps(gaps []manifest.Gap) string {
	var counts []string
	for _, words := range gapWords {
		if count := countOfKind(gaps, words.kind); count > 0 {
			counts = append(counts, plural(count, words.noun))
		}
	}
	return strings.Join(counts, ", ")
}

// gaps says how much was not seen, so that a green run promises no more than it should.
func (w textWriter) gaps() {
	if len(w.Gaps) == 0 {
		return
	}
	w.linef("%s (not seen offline, and so not checked; --verbose lists each, and --strict fails on them)",
		w.paint(plural(len(w.Gaps), "gap"), color.FgYellow, color.Bold))
	fetchable := slices.DeleteFunc(slices.Clone(w.Gaps), func(gap manifest.Gap) bool { return len(gap.Wants) == 0 })
	for _, words := range gapWords {
		if count := countOfKind(fetchable, words.kind); count > 0 {
			w.linef("  %s: run `runner fetch`", plural(count, words.noun))
		}
		if count := countOfKind(w.Gaps, words.kind) - countOfKind(fetchable, words.kind); count > 0 {
			w.linef("  %s: %s", plural(count, words.noun), words.remedy)
		}
		for _, gap := range w.Gaps {
			if w.Verbose && gap.Kind == words.kind {
				w.linef("    %s %s", inert.Text(gap.What), w.paint("("+inert.Text(gap.Location.String())+")", color.Faint))
			}
		}
	}
	if w.LeftToGaps > 0 {
		w.linef("  These may hold %s that your manifests refer to and do not define.", plural(w.LeftToGaps, "object"))
	}
	w.linef("")
}
