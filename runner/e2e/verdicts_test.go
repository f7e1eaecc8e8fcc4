package e2e_test

import (
	"path/filepath"
	"testing"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// knownMisses gives, by case id, the reason why the runner lets a rejected object pass.
var knownMisses = map[string]string{
	"263ea13a00e4": "the behaviour that an autoscaling/v1 object keeps as JSON in an alpha annotation is not read",
	"c2b313d06f4a": "nor are the metrics that it keeps there",
	"3de778309b9d": "a quantity whose exponent has four digits is not compared",
	"7ec61ebb42b7": "nor is it checked to be whole",
	"85cd97faf0e1": "a volume that lacks its name may be the one that a mount means, and the 1.34 server drops this one",
	"1ea5241888b1": "the 1.34 server drops a volume with an image source, whatever other source it has",
	"d162aedc8be4": "a CRD's generateName is not compared with its plural and group",
	"f1c2bd8616a3": "the server turns a CRD's maximum of 2^63 into a negative number, which depends on its processor",
}

func TestRecordedVerdicts(t *testing.T) {
	folder := filepath.Join(repoRoot, "testdata", "verdicts")
	crds, err := verdicts.ReadCRDs(folder)
	if err != nil {
		t.Fatal(err)
	}
	runner := verdicts.Runner{Binary: runnerPath, CRDs: crds}
	score, err := runner.Score(t.Context(), recordedCases(t, folder))
	if err != nil {
		t.Fatal(err)
	}
	t.Log(score)
	if score.Accepted == 0 || score.Rejected == 0 {
		t.Fatal("the recorded verdicts lack accepted or rejected objects")
	}

	for _, each := range score.WronglyRejected {
		t.Errorf("wrongly rejected %s: %s", each.ID, each.Reason)
	}
	missed := map[string]bool{}
	for _, each := range score.Missed {
		missed[each.ID] = true
		if knownMisses[each.ID] == "" {
			t.Errorf("missed %s: %s", each.ID, each.Reason)
		}
	}
	for id := range knownMisses {
		if !missed[id] {
			t.Errorf("%s is not missed: take it off the list", id)
		}
	}
}

func recordedCases(t *testing.T, folder string) []verdicts.Case {
	t.Helper()
	names, err := verdicts.Files(folder)
	if err != nil {
		t.Fatal(err)
	}
	var all []verdicts.Case
	for _, name := range names {
		cases, err := verdicts.Read(name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, cases...)
	}
	return all
}
