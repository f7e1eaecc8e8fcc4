package e2e_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

func TestRecordedAdmission(t *testing.T) {
	t.Parallel()
	scenes, err := verdicts.ReadLines[verdicts.Scene](filepath.Join(repoRoot, "testdata", "scenes", "admission.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	score, err := verdicts.Runner{Binary: runnerPath}.ScoreScenes(t.Context(), scenes, verdicts.RecordedVersion)
	if err != nil || score.Rejected == 0 || score.Accepted == 0 {
		t.Fatalf("%s: %v", score, err)
	}
	for _, each := range slices.Concat(score.Missed, score.WronglyRejected) {
		t.Errorf("%s %s: %s", each.ID, each.Change, each.Reason)
	}
}
