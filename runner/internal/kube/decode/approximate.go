package decode

import (
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// isEvidentMistake reports whether an unknown field is a slip for a known one or lies in the wrong place, so that no other release is likely to have it.
func (w *walker) isEvidentMistake(unknown stray) bool {
	// The top of an object and its metadata are the same in every release.
	if len(unknown.path) == 1 && unknown.parent.Fields["spec"] != nil || unknown.path[0] == "metadata" {
		return true
	}
	// A name that differs only in a number, as ipv6 does from ipv4, may be a real field of another release.
	if meant := hint.Closest(unknown.name, unknown.parent.FieldNames(), hint.Slip); meant != "" {
		return !strings.ContainsAny(meant, digits) || withoutDigits(meant) != withoutDigits(unknown.name)
	}
	suggestion, _ := w.document().Field(unknown.path)
	return suggestion.Misplaced || suggestion.Surplus
}

const digits = "0123456789"

func withoutDigits(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(letter rune) bool { return strings.ContainsRune(digits, letter) }), "")
}

// doubt keeps a field that another release may well have.
func (w *walker) doubt(finding *manifest.Finding, unknown stray, withHint bool) {
	finding.Doubts, finding.Explains = []manifest.Doubt{*w.Approximate}, nil
	finding.Remedy = "Correct or remove the field. If the cluster's CRD has it, store that with `runner crds import`."
	if withHint {
		if suggestion, found := w.document().Field(unknown.path); found {
			finding.Message += ": " + suggestion.Text
		}
	}
	if unknown.value != nil {
		w.moves = append(w.moves, move{to: unknown.path, value: unknown.value})
	}
}
